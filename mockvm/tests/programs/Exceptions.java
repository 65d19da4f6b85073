import java.io.IOException;
import java.util.Arrays;

/** Handlers, finally, resources and stack traces, and what the VM throws from instructions. */
public class Exceptions {
    record Resource(String name) implements AutoCloseable {
        public void close() { throw new IllegalStateException("closing " + name); }
    }

    static class Plain {
        int field;

        Object copy() throws CloneNotSupportedException { return clone(); }
        native void unbound();
    }

    static int depth;

    @SuppressWarnings("finally")
    static int overruled() {
        try {
            throw new Error();
        } finally {
            return 2;
        }
    }

    static void unwind(int levels) throws IOException {
        try {
            if (levels == 0) throw new IOException("bottom");
            unwind(levels - 1);
        } catch (IllegalArgumentException | ArithmeticException wrong) {
            Show.line("wrong handler");
        } finally {
            Show.line("finally", levels);
        }
    }

    static void recurse() {
        depth++;
        recurse();
    }

    static void handlers() {
        Show.line("overruled", overruled());
        try {
            unwind(2);
        } catch (IOException e) {
            Show.line("caught", e, Arrays.toString(e.getStackTrace()));
            Show.line("wrapped", new RuntimeException(e).getMessage(), new Error("outer", e).getCause() == e);
        }
        try (Resource first = new Resource("first"); Resource second = new Resource("second")) {
            throw new UnsupportedOperationException(first.name() + second.name());
        } catch (RuntimeException e) {
            Show.line("resources", e, Arrays.toString(e.getSuppressed()));
        }
        Show.thrown("second cause", () -> new Error().initCause(null).initCause(null));
    }

    static void fromInstructions(int zero, Plain none, int[] noArray, Object text) {
        Show.thrown("idiv", () -> depth = 1 / zero);
        Show.thrown("irem", () -> depth = 1 % zero);
        Show.thrown("ldiv", () -> depth = (int) (1L / zero));
        Show.thrown("lrem", () -> depth = (int) (1L % zero));
        Show.thrown("getfield", () -> depth = none.field);
        Show.thrown("putfield", () -> none.field = 1);
        Show.thrown("invoke", () -> none.copy());
        Show.thrown("arraylength", () -> depth = noArray.length);
        Show.thrown("null array", () -> noArray[0] = 1);
        Show.thrown("athrow", () -> { throw null; });
        Show.thrown("monitorenter", () -> { synchronized (none) { depth++; } });
        Show.thrown("index past the end", () -> depth = (new int[1])[1]);
        Show.thrown("negative index", () -> (new long[1])[zero - 1] = 1);
        Show.thrown("negative size", () -> depth = new int[zero - 1].length);
        Show.thrown("negative inner size", () -> depth = new int[zero][zero - 1].length);
        Show.thrown("aastore", () -> ((Object[]) new Integer[1])[0] = text);
        Show.thrown("checkcast", () -> depth = (Integer) text);
        Show.thrown("huge array", () -> depth = new long[Integer.MAX_VALUE].length);
        for (int i = 0; i < 2; i++) Show.thrown("recursion", Exceptions::recurse);
        Show.line("recursion went deep", depth > 500);
    }

    static void fromNatives() {
        Show.thrown("clone", () -> new Plain().copy());
        Show.thrown("native", () -> new Plain().unbound());
        Show.thrown("library", () -> System.loadLibrary("no-such-library"));
        Show.thrown("copy of null", () -> System.arraycopy(null, 0, new int[1], 0, 0));
        Show.thrown("copy across types", () -> System.arraycopy(new int[1], 0, new long[1], 0, 1));
        Show.thrown("copy out of range", () -> System.arraycopy(new int[2], 1, new int[2], 0, Integer.MAX_VALUE));
        String[] partial = new String[2];
        Show.thrown("copy of a misfit", () -> System.arraycopy(new Object[] {"fits", 1}, 0, partial, 0, 2));
        Show.line("copied before it", partial[0], partial[1]);
    }

    public static void main(String[] args) {
        handlers();
        fromInstructions(0, null, null, "text");
        fromNatives();
    }
}
