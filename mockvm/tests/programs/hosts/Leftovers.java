import java.io.IOException;
import java.lang.ref.WeakReference;

/** Lets a class be unloaded, and then uses what is left of it, in the way that the argument names. */
public class Leftovers extends ClassLoader {
    public static class Passing implements Runnable {
        static int count;

        public void run() {
            Runnable thrower = () -> { throw new IllegalStateException("count " + ++count); };
            thrower.run();
        }
    }

    static Throwable thrown;

    static native void storeIds(Class<?> type);

    static native void useIds(String way);

    static WeakReference<Class<?>> runOnce() throws IOException, ReflectiveOperationException {
        byte[] bytes = getSystemResourceAsStream("Leftovers$Passing.class").readAllBytes();
        Class<?> type = new Leftovers().defineClass("Leftovers$Passing", bytes, 0, bytes.length);
        storeIds(type);
        try {
            ((Runnable) type.getConstructor().newInstance()).run();
        } catch (IllegalStateException e) {
            thrown = e;
        }
        return new WeakReference<>(type);
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Class<?>> type = runOnce();
        System.gc();
        System.out.println(type.get() == null ? "unloaded" : "loaded");
        if (args[0].equals("trace")) {
            System.out.println(thrown.getStackTrace()[1]);
        } else {
            useIds(args[0]);
        }
    }
}
