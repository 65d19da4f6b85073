package verified;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;

/**
 * Prints which accesses are refused when they run. Each legal class is rewritten to name something
 * else, as an agent does that injects a call of its own helper.
 */
public class Trespass extends ClassLoader {
    public static class Target {
        public static int openField;
        static int nearField;
        private static int ownsField;
        protected static int heirField;
        public static final int lastField = Integer.parseInt("1");

        public static void openCall() {}

        static void nearCall() {}

        private static void ownsCall() {}
    }

    static class Hidden {
        public static int openField;
    }

    public static class Reader {
        public static int run() { return Target.openField; }
    }

    public static class Heir extends Target {
        public static int run() { return Target.openField; }
    }

    public static class Writer {
        public static void run() { Target.openField = 1; }
    }

    public static class Caller {
        public static void run() { Target.openCall(); }
    }

    public static class OwnWriter extends Target {
        static final int keptField = Integer.parseInt("1");

        public static void run() { OwnWriter.openField = 1; }
    }

    /** The new loader puts the class in another run-time package than its target's. */
    static void attempt(String user, String old, String replacement) throws ReflectiveOperationException, IOException {
        byte[] bytes = Moments.resource("Trespass$" + user);
        Moments.replacing(bytes, old, replacement);
        String outcome = "accepted";
        try {
            Class<?> defined = new Trespass().defineClass(null, bytes, 0, bytes.length);
            defined.getMethod("run").invoke(null);
        } catch (InvocationTargetException e) {
            outcome = e.getCause().getClass().getSimpleName();
        } catch (LinkageError e) {
            outcome = e.getClass().getSimpleName();
        }
        System.out.println(user + " " + replacement + ": " + outcome);
    }

    public static void main(String[] args) throws ReflectiveOperationException, IOException {
        for (String field : new String[] {"openField", "nearField", "ownsField", "heirField", "lastField"}) {
            for (String user : new String[] {"Reader", "Heir", "Writer"}) attempt(user, "openField", field);
        }
        for (String method : new String[] {"openCall", "nearCall", "ownsCall"}) attempt("Caller", "openCall", method);
        attempt("Reader", "$Target", "$Hidden");
        attempt("Heir", "$Target", "$Hidden");
        attempt("OwnWriter", "openField", "keptField");
    }
}
