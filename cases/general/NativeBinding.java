import gate.Gate;
import gate.Kind;

public class NativeBinding {
    static class Bound {
        static native int plain();
        static native int redirected();
        static native int missing();
        static native int unheard();
        static native int onVirtual();
    }

    /** As agents with the prefixes a_, b_ and c_ would leave it. The code has the unprefixed names. */
    static class Wrapped {
        static native int plain();

        static int one() { return a_one(); }
        static native int a_one();

        static int two() { return a_two(); }
        static int a_two() { return b_a_two(); }
        static native int b_a_two();

        static int gap() { return a_gap(); }
        static int a_gap() { return c_a_gap(); }
        static native int c_a_gap();

        static int swapped() { return b_swapped(); }
        static int b_swapped() { return a_b_swapped(); }
        static native int a_b_swapped();

        /** There is code under both of these names. */
        static int own() { return a_own(); }
        static native int a_own();
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            // The agent looks for methods, which only an initialized class is sure to show.
            new Bound();
            new Wrapped();
            Gate.onThread(Kind.PLATFORM, () -> bind(Bound.class));
            Gate.onThread(Kind.VIRTUAL, () -> bindOnVirtual(Bound.class));
            Gate.scope("prefix", () -> prefixes(Wrapped.class));
        });
    }

    private static native void bind(Class<?> bound);

    private static native void bindOnVirtual(Class<?> bound);

    private static native void prefixes(Class<?> wrapped);
}
