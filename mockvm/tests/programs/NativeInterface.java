import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Drives agents/native_interface.c, which calls every JNI function and prints through `print`. */
public class NativeInterface {
    interface Shape {}

    abstract static class Abstract {}

    static class Base implements Shape {
        static boolean staticBoolean; static byte staticByte; static char staticChar; static short staticShort;
        static int staticInt; static long staticLong; static float staticFloat; static double staticDouble;
        static Object staticObject;
        boolean ofBoolean; byte ofByte; char ofChar; short ofShort;
        int ofInt; long ofLong; float ofFloat; double ofDouble;
        Object ofObject;

        Base() {}

        Base(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
            Show.line("constructor", z, b, (int) c, s, i, j, f, d, l);
        }

        Base(int refused) { throw new IllegalStateException(); }

        boolean get(boolean value) { return value; }
        byte get(byte value) { return value; }
        char get(char value) { return value; }
        short get(short value) { return value; }
        int get(int value) { return value; }
        long get(long value) { return value; }
        float get(float value) { return value; }
        double get(double value) { return value; }
        Object get(Object value) { return value; }
        void get() { print("base"); }

        static boolean twice(boolean value) { return !value; }
        static byte twice(byte value) { return (byte) (2 * value); }
        static char twice(char value) { return (char) (2 * value); }
        static short twice(short value) { return (short) (2 * value); }
        static int twice(int value) { return 2 * value; }
        static long twice(long value) { return 2 * value; }
        static float twice(float value) { return 2 * value; }
        static double twice(double value) { return 2 * value; }
        static Object twice(Object value) { return "" + value + value; }
        static void twice() { print("static"); }

        int fail() { throw new ArithmeticException(); }
    }

    static class Derived extends Base {
        boolean get(boolean value) { return !value; }
        byte get(byte value) { return (byte) (value + 1); }
        char get(char value) { return (char) (value + 1); }
        short get(short value) { return (short) (value + 1); }
        int get(int value) { return value + 1; }
        long get(long value) { return value + 1; }
        float get(float value) { return value + 1; }
        double get(double value) { return value + 1; }
        Object get(Object value) { return value + "+1"; }
        void get() { print("derived"); }
    }

    static class Lazy {
        static { print("Lazy is initialized"); }
    }

    public static class Defined {
        static { System.loadLibrary("native_interface"); }
    }

    static void print(String line) { System.out.println(line); }

    static String describe(Object value) {
        if (value instanceof Throwable) return value.getClass().getName();
        return value instanceof Object[] array ? Arrays.toString(array) : String.valueOf(value);
    }

    static native void calls(Base derived);
    static native void fields(Base holder);
    static native void arrays();
    static native void strings(String text);
    static native void references();
    static native void classes(byte[] defined, ClassLoader loader);
    static native void reflection(Method method, Constructor<?> constructor, Field field);
    static native void exceptions();
    static native void raise(Throwable thrown, String message);
    static native void monitors(Object lock);
    static native ByteBuffer buffers(ByteBuffer direct, ByteBuffer plain);
    static native boolean isVirtual(Thread thread);
    static native int register(int step);
    static native int registered();
    static native int registeredOnLoad();
    static native void unbound();
    static native int déjà_vu$();

    static native boolean echo(boolean value);
    static native byte echo(byte value);
    static native char echo(char value);
    static native short echo(short value);
    static native long echo(long value);
    static native float echo(float value);
    static native double echo(double value);
    static native Object echo(String[] value);

    /** More arguments of each class than there are registers. */
    synchronized native void many(boolean z, byte b, char c, short s, int i, long j, Object l, float f1, double d1,
            float f2, double d2, float f3, double d3, float f4, double d4, float f5, double d5, int last);

    static void binding() {
        Show.line("echo", echo(true), echo((byte) -128), (int) echo('\uffff'), echo((short) -32768),
                echo(Long.MIN_VALUE + 1), echo(1.5f), echo(4294967296.25), describe(echo(new String[] {"a"})));
        new NativeInterface().many(true, (byte) -2, '\ufffe', (short) -4, -5, -6L << 32, "seven", 1, 2, 3, 4, 5, 6, 7,
                8, 9, 10, 11);
        Show.line("names", déjà_vu$(), registeredOnLoad());
        Show.thrown("unbound", NativeInterface::unbound);
        Show.line("registered", register(0), registered());
        Show.thrown("register a missing method", () -> register(1));
        Show.thrown("register a Java method", () -> register(2));
        Show.line("unregistered", register(3));
        Show.thrown("after that", NativeInterface::registered);
    }

    static void libraries() {
        System.loadLibrary("native_interface");
        System.load(System.getProperty("java.library.path") + "/libnative_interface.so");
        Show.thrown("missing library", () -> System.loadLibrary("absent"));
        Show.thrown("missing file", () -> System.load("/absent/libabsent.so"));
        Show.thrown("relative path", () -> System.load("libnative_interface.so"));
        Show.thrown("unknown version", () -> System.loadLibrary("future_version"));
    }

    public static void main(String[] args) throws Exception {
        libraries();
        calls(new Derived());
        Base base = new Derived();
        fields(base);
        Show.line("fields", base.ofBoolean, base.ofByte, (int) base.ofChar, base.ofShort, base.ofInt, base.ofLong,
                base.ofFloat, base.ofDouble, base.ofObject);
        Show.line("statics", Base.staticBoolean, Base.staticByte, (int) Base.staticChar, Base.staticShort,
                Base.staticInt, Base.staticLong, Base.staticFloat, Base.staticDouble, Base.staticObject);
        arrays();
        strings("a\u0000\u00e9\u20ac\ud83d\ude00");
        references();
        try (InputStream in = ClassLoader.getSystemResourceAsStream("NativeInterface$Defined.class")) {
            ClassLoader loader = new ClassLoader(null) {};
            classes(in.readAllBytes(), loader);
            Show.thrown("library of another loader", () -> Class.forName("NativeInterface$Defined", true, loader));
        }
        reflection(Base.class.getDeclaredMethod("fail"), Base.class.getDeclaredConstructor(),
                Base.class.getDeclaredField("ofLong"));
        exceptions();
        Show.thrown("Throw", () -> raise(new InterruptedException(), null));
        for (String message : new String[] {"said", null}) {
            try {
                raise(null, message);
            } catch (IllegalArgumentException e) {
                Show.line("ThrowNew", e.getMessage(), e.getStackTrace()[0].getMethodName());
            }
        }
        monitors(base);
        ByteBuffer direct = ByteBuffer.allocateDirect(5).put(4, (byte) 44);
        ByteBuffer made = buffers(direct, ByteBuffer.allocate(5));
        Show.line("buffers", direct.get(0), made.isDirect(), made.capacity(), made.put(0, (byte) 9).get(0), made.get(2));
        Show.thrown("past the buffer", () -> made.get(3));
        Thread virtual = Thread.ofVirtual().start(NativeInterface::references);
        virtual.join();
        Show.line("virtual", isVirtual(virtual), isVirtual(Thread.currentThread()), isVirtual(null));
        binding();
    }
}
