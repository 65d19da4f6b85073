import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.State;

public class EventsForOthers {
    private static Object watched = "first";

    public static void main(String[] args) {
        Gate.run(() -> {
            // First, while the VM has had no cause to keep anything about events for the virtual thread.
            Situations.of(Kind.CARRIER).in(State.RUNNING).run();
            Gate.scope("platform", () -> touchBesideWatcher(Kind.PLATFORM));
            Gate.scope("virtual", () -> touchBesideWatcher(Kind.VIRTUAL));
        });
    }

    private static void touchBesideWatcher(Kind kind) {
        Actor watcher = new Actor(Kind.PLATFORM, "watcher").start();
        try {
            if (watchFor(watcher.thread)) {
                Gate.onThread(kind, () -> touch(watched));
            }
        } finally {
            watcher.finish();
        }
    }

    /** Enables the events of the field `watched` for that thread alone. */
    private static native boolean watchFor(Thread thread);

    /** Reads the field through JNI, and writes its value back. */
    private static native void touch(Object value);
}
