import gate.Gate;
import gate.Kind;
import gate.Named;

/** A thread takes monitors in every way there is, and lists them itself. */
public class OwnedMonitors {
    private static final int MANY = 70;
    private static final int HOT_CALLS = 20_000;
    private static final Object A = new Named("a");
    private static final Object B = new Named("b");

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.onThread(Kind.PLATFORM, OwnedMonitors::everyWay);
            Gate.onThread(Kind.VIRTUAL, OwnedMonitors::everyWay);
            Gate.scope("bad", OwnedMonitors::checkArguments);
            Gate.scope("unreachable", OwnedMonitors::checkUnreachable);
        });
    }

    private static void everyWay() throws InterruptedException {
        new OwnedMonitors().instanceMethod();
        staticMethod();
        twoInOneFrame();
        reentered();
        afterWait();
        try {
            throwing();
        } catch (IllegalStateException expected) {
            check("after-throw");
        }
        checkNativeMethod();
        checkJni(A, B);
        nest(MANY);
        for (int call = 1; call <= HOT_CALLS; call++) {
            hot(call == HOT_CALLS);
        }
    }

    private synchronized void instanceMethod() {
        check("instance-method");
    }

    private static synchronized void staticMethod() {
        check("static-method");
    }

    private static void twoInOneFrame() {
        synchronized (A) {
            synchronized (B) {
                check("two-in-one-frame");
            }
            check("one-released");
        }
        check("both-released");
    }

    private static void reentered() {
        synchronized (A) {
            reenter();
            check("reentry-undone");
        }
    }

    private static void reenter() {
        synchronized (A) {
            check("reentered");
        }
    }

    private static void afterWait() throws InterruptedException {
        synchronized (A) {
            A.wait(1);
            check("after-wait");
        }
    }

    private static synchronized void throwing() {
        synchronized (A) {
            throw new IllegalStateException();
        }
    }

    private static void nest(int levels) {
        synchronized (new int[] {levels}) {
            if (levels == 1) {
                checkNested();
            } else {
                nest(levels - 1);
            }
        }
    }

    private static void hot(boolean last) {
        synchronized (B) {
            if (last) {
                check("hot-method");
            }
        }
    }

    private static native void check(String id);

    private static synchronized native void checkNativeMethod();

    private static native void checkJni(Object first, Object second);

    private static native void checkNested();

    private static native void checkArguments();

    private static native void checkUnreachable();
}
