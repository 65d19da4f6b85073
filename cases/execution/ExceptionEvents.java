import static gate.Trace.Event.CATCH;
import static gate.Trace.Event.EXCEPTION;

import gate.Gate;
import gate.Kind;
import gate.Threads;
import gate.Trace;

public class ExceptionEvents {
    static final class Traced {
        static void here(RuntimeException thrown) {
            try {
                throw thrown;
            } catch (RuntimeException expected) {
                return;
            }
        }

        static void thrower(RuntimeException thrown) {
            throw thrown;
        }

        static void wrongHandler(RuntimeException thrown) {
            try {
                thrower(thrown);
            } catch (ArithmeticException unexpected) {
                return;
            }
        }

        static void far(RuntimeException thrown) {
            try {
                wrongHandler(thrown);
            } catch (IllegalStateException unexpected) {
                return;
            } catch (RuntimeException expected) {
                return;
            }
        }

        static void withFinally(RuntimeException thrown) {
            try {
                thrower(thrown);
            } finally {
                thrown = null;
            }
        }

        static void replace(RuntimeException first, RuntimeException second) {
            try {
                throw first;
            } catch (RuntimeException expected) {
                here(second);
            }
        }

        static int divide(int divisor) {
            try {
                return 1 / divisor;
            } catch (ArithmeticException expected) {
                return 0;
            }
        }

        static int length(int[] array) {
            try {
                return array.length;
            } catch (NullPointerException expected) {
                return 0;
            }
        }

        static void fromNative(RuntimeException thrown) {
            try {
                nativeThrow(thrown);
            } catch (RuntimeException expected) {
                return;
            }
        }

        static void hiddenInNative(RuntimeException thrown) {
            nativeThrowAndClear(thrown);
        }

        static void caughtInNative(RuntimeException thrown) {
            nativeCallAndClear(thrown);
        }

        static void throughNative(RuntimeException thrown) {
            try {
                nativeCall(thrown);
            } catch (RuntimeException expected) {
                return;
            }
        }

        static native void nativeThrow(RuntimeException thrown);

        static native void nativeThrowAndClear(RuntimeException thrown);

        /** Both call thrower. */
        static native void nativeCallAndClear(RuntimeException thrown);

        static native void nativeCall(RuntimeException thrown);
    }

    /** No library frame lies beneath its run method, so nothing catches what that throws. */
    static final class TracedThread extends Thread {
        private final RuntimeException thrown = new Trace.Thrown("boom");

        @Override
        public void run() {
            throw thrown;
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.onThread(Kind.PLATFORM, ExceptionEvents::checkAll);
            Gate.onThread(Kind.VIRTUAL, ExceptionEvents::checkAll);
            Gate.scope("uncaught", () -> Trace.check("Exception", ExceptionEvents::dieOfException));
        });
    }

    private static void checkAll() {
        Trace.Thrown boom = new Trace.Thrown("boom");
        Trace.Thrown bang = new Trace.Thrown("bang");
        each("same-frame", () -> Traced.here(boom));
        each("same-object-twice", () -> {
            Traced.here(boom);
            Traced.here(boom);
        });
        each("two-frames-down", () -> Traced.far(boom));
        each("finally", () -> Traced.withFinally(boom));
        each("in-handler", () -> Traced.replace(boom, bang));
        each("division", () -> Traced.divide(0));
        each("null-pointer", () -> Traced.length(null));
        each("from-native", () -> Traced.fromNative(boom));
        each("hidden-in-native", () -> Traced.hiddenInNative(boom));
        each("through-native", () -> Traced.throughNative(boom));
        each("caught-in-native", () -> Traced.caughtInNative(boom));
        for (int call = 0; call < Trace.HOT_CALLS; call++) {
            Traced.here(boom);
        }
        each("hot", () -> Traced.here(boom));
    }

    /** Each event must work with the other disabled. */
    private static void each(String id, Runnable body) {
        Trace.check(id + "/Exception", body, EXCEPTION);
        Trace.check(id + "/ExceptionCatch", body, CATCH);
    }

    private static void dieOfException() {
        Thread thread = new TracedThread();
        thread.setName("target");
        thread.setUncaughtExceptionHandler((dying, thrown) -> {});
        Trace.enable(null, EXCEPTION, CATCH);
        thread.start();
        Threads.join(thread);
        Trace.disable(null, EXCEPTION, CATCH);
    }
}
