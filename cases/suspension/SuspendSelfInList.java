import gate.Actor;
import gate.Gate;
import gate.Kind;

/** A case of its own with a short time limit, because some VMs deadlock here. */
public class SuspendSelfInList {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("platform", () -> play(Kind.PLATFORM));
            Gate.scope("virtual", () -> play(Kind.VIRTUAL));
        });
    }

    private static void play(Kind kind) {
        Actor caller = new Actor(kind, "caller").start();
        Actor first = new Actor(Kind.PLATFORM, "first").start();
        Actor last = new Actor(Kind.PLATFORM, "last").start();
        if (beginCheck()) {
            caller.begin(() -> suspend(first.thread, caller.thread, last.thread));
            resumeAndReport(first.thread, caller.thread, last.thread);
        }
        caller.finish();
        first.finish();
        last.finish();
    }

    private static native boolean beginCheck();

    private static native void suspend(Thread first, Thread caller, Thread last);

    private static native void resumeAndReport(Thread first, Thread caller, Thread last);
}
