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
            setAll(VM.properties());
            // As on a JDK, agents do not see these through JVMTI.
            setAll("user.name", VM.describeUser(false), "user.home", VM.describeUser(true), "user.language", "en", "user.country", "US",
                    "native.encoding", "UTF-8", "stdout.encoding", "UTF-8", "stderr.encoding", "UTF-8",
                    "java.specification.name", "Java Platform API Specification", "java.specification.vendor", "Oracle Corporation",
                    "java.vm.specification.vendor", "Oracle Corporation", "java.vendor.url", "",
                    "java.class.version", classVersion(),
                    "java.version.date", "2000-01-01");
        }

        /** That of Java 21 is 65.0. A program may have set the release to any text. */
        private static String classVersion() {
            String release = PROPERTIES.getProperty("java.specification.version");
            return release.matches("\\d\\d") ? Integer.parseInt(release) + 44 + ".0" : "";
        }

        private static void setAll(String... pairs) {
            for (int i = 0; i < pairs.length; i += 2) PROPERTIES.putIfAbsent(pairs[i], pairs[i + 1]);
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
    public static String getProperty(String key) { return getProperties().getProperty(checked(key)); }
    public static String getProperty(String key, String fallback) { return getProperties().getProperty(checked(key), fallback); }
    public static String setProperty(String key, String value) { return (String) getProperties().setProperty(checked(key), value); }
    public static String clearProperty(String key) { return (String) getProperties().remove(checked(key)); }
    public static void exit(int status) { Runtime.getRuntime().exit(status); }
    public static void gc() { Runtime.getRuntime().gc(); }
    public static void load(String path) { VM.load(Objects.requireNonNull(path)); }
    public static void loadLibrary(String name) { VM.loadLibrary(Objects.requireNonNull(name)); }
    public static String mapLibraryName(String name) { return "lib".concat(name).concat(".so"); }

    /** For Integer.getInteger and its kin, which take any name. */
    static String propertyOrEmpty(String key) { return key == null ? "" : getProperties().getProperty(key, ""); }

    private static String checked(String key) {
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        return key;
    }
}
