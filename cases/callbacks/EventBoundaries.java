import gate.Gate;
import gate.GuestLoader;
import gate.Kind;
import gate.Threads;

/** The rules that the specification gives for all events: where and when they come, and what a callback may do. */
public class EventBoundaries {
    /** Runs as a copy in a loader of its own. Only that loader knows the copy by this name. */
    public static final class Stranger implements Runnable {
        private int field;

        @Override
        public void run() {
            try {
                field++;
                throw new IllegalStateException();
            } catch (IllegalStateException expected) {
                field--;
            }
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("start", EventBoundaries::reportStart);
            Gate.scope("restricted", EventBoundaries::useRestrictedCallbacks);
            Runnable stranger = (Runnable) new GuestLoader().copy(Stranger.class).getConstructor().newInstance();
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.scope(kind.id, () -> {
                    Thread target = kind.newThread("target", () -> {
                        listen(stranger.getClass());
                        stranger.run();
                    });
                    target.start();
                    Threads.join(target);
                    report();
                    if (kind == Kind.PLATFORM) {
                        reportEnd();
                    }
                });
            }
            Gate.scope("death", EventBoundaries::keepBusy);
        });
    }

    /** Leaves a daemon that would raise events for as long as the process lasts. */
    private static void keepBusy() {
        Thread busy = Threads.platform("busy", () -> {
            while (true) {
                pause();
            }
        });
        busy.start();
        watchToTheEnd(busy);
    }

    private static native void reportStart();

    private static native void useRestrictedCallbacks();

    private static native void listen(Class<?> stranger);

    private static native void pause();

    private static native void report();

    private static native void reportEnd();

    private static native void watchToTheEnd(Thread busy);
}
