import static gate.Trace.Event.ENTRY;
import static gate.Trace.Event.EXIT;

import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Trace;

public class MethodEvents {
    interface TracedFace {
        default void byDefault() {}
    }

    static class Traced implements TracedFace {
        static boolean z(boolean value) { return value; }
        static byte b(byte value) { return value; }
        static char c(char value) { return value; }
        static short s(short value) { return value; }
        static int i(int value) { return value; }
        static long j(long value) { return value; }
        static float f(float value) { return value; }
        static double d(double value) { return value; }
        static Object l(Object value) { return value; }
        static int[] array(int[] value) { return value; }
        static void v() {}

        static native int nativeInt();
        static native long nativeLong();
        static native double nativeDouble();
        static native Object nativeObject(Object value);
        static native void nativeCall();
        static native void nativeCallEmpty();
        static native void nativeThrow(Throwable thrown);

        static int down(int levels) {
            return levels == 0 ? 0 : down(levels - 1) + 1;
        }

        static synchronized void locked() {}

        static long thrower(RuntimeException thrown) {
            throw thrown;
        }

        static void passer(RuntimeException thrown) {
            thrower(thrown);
        }

        static int catcher(RuntimeException thrown) {
            try {
                passer(thrown);
                return 1;
            } catch (RuntimeException expected) {
                return 2;
            }
        }

        static void yielding() {
            Thread.yield();
        }

        static int callHot(int value) {
            return i(value);
        }

        static int switchedOn() {
            enableExit();
            return 7;
        }
    }

    static final class TracedChild extends Traced {}

    static final class TracedLate {
        static final Object MARK = null;

        static void touch() {}
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.onThread(Kind.PLATFORM, () -> {
                checkAll();
                both("initializer", () -> TracedLate.touch());
            });
            Gate.onThread(Kind.VIRTUAL, MethodEvents::checkAll);
        });
    }

    private static void checkAll() {
        checkResults();
        Trace.Thrown boom = new Trace.Thrown("boom");
        Traced traced = new Traced();
        both("recursion", () -> Traced.down(2));
        both("constructors", TracedChild::new);
        both("default-method", traced::byDefault);
        both("synchronized", Traced::locked);
        both("native-calls-back", Traced::nativeCall);
        both("native-calls-empty-method", Traced::nativeCallEmpty);
        both("native-throws/MethodExit", () -> Traced.nativeThrow(boom));
        both("unwinding/MethodExit", () -> Traced.catcher(boom));
        both("yield", Traced::yielding);
        for (int call = 0; call < Trace.HOT_CALLS; call++) {
            Traced.callHot(call);
        }
        both("hot", () -> Traced.callHot(5));
        Trace.needs("within-a-frame/MethodExit", EXIT);
        Trace.check("within-a-frame/MethodExit", Traced::switchedOn);
        Trace.disable(Thread.currentThread(), EXIT);
    }

    private static void checkResults() {
        result("boolean", () -> Traced.z(true));
        result("byte", () -> Traced.b((byte) -17));
        result("char", () -> Traced.c('\ufffe'));
        result("short", () -> Traced.s((short) -1234));
        result("int", () -> Traced.i(-123456789));
        result("long", () -> Traced.j(0x1122334455667788L));
        result("float", () -> Traced.f(-2.5f));
        result("double", () -> Traced.d(4294967296.25));
        result("object", () -> Traced.l(new Named("result")));
        result("null", () -> Traced.l(null));
        result("array", () -> Traced.array(new int[1]));
        result("void", Traced::v);
        result("native-int", Traced::nativeInt);
        result("native-long", Traced::nativeLong);
        result("native-double", Traced::nativeDouble);
        result("native-object", () -> Traced.nativeObject(new Named("result")));
    }

    private static void result(String id, Runnable body) {
        Trace.check("result/" + id + "/MethodExit", body, EXIT);
    }

    private static void both(String id, Runnable body) {
        Trace.check(id, body, ENTRY, EXIT);
    }

    static void enableExit() {
        Trace.enable(Thread.currentThread(), EXIT);
    }
}
