package java.lang;

import java.io.PrintStream;
import java.util.Objects;
import java.util.Properties;
import jdk.internal.vm.StandardStream;
import jdk.internal.vm.VM;

public final class System {
    public static PrintStream out = new PrintStream(new StandardStream(1));
    public static PrintStream err = new PrintStream(new StandardStream(2));

    private System() {}

    /** Keeps the property table off the way to main. */
    private static final class Lazy {
        static final Properties PROPERTIES = new Properties();

        static {
            String[] pairs = VM.properties();
            for (int i = 0; i < pairs.length; i += 2) PROPERTIES.setProperty(pairs[i], pairs[i + 1]);
        }
    }

    public static native void arraycopy(Object source, int from, Object target, int to, int length);
    public static native int identityHashCode(Object object);
    public static native long nanoTime();
    public static native long currentTimeMillis();
    public static native String getenv(String name);

    public static void setOut(PrintStream stream) { out = stream; }
    public static void setErr(PrintStream stream) { err = stream; }
    public static String lineSeparator() { return "\n"; }
    public static Properties getProperties() { return Lazy.PROPERTIES; }
    public static String getProperty(String key) { return getProperties().getProperty(key); }
    public static String getProperty(String key, String fallback) { return getProperties().getProperty(key, fallback); }
    public static String setProperty(String key, String value) { return (String) getProperties().setProperty(key, value); }
    public static String clearProperty(String key) { return (String) getProperties().remove(key); }
    public static void exit(int status) { Runtime.getRuntime().exit(status); }
    public static void gc() { Runtime.getRuntime().gc(); }
    public static void load(String path) { VM.load(Objects.requireNonNull(path)); }
    public static void loadLibrary(String name) { VM.loadLibrary(Objects.requireNonNull(name)); }
    public static String mapLibraryName(String name) { return "lib".concat(name).concat(".so"); }
}
