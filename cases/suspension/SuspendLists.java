import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Threads;

public class SuspendLists {
    private interface Calls {
        void make(Thread[] parked, Thread other);
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {PLATFORM, VIRTUAL}) {
                Gate.scope(kind.id + "/lists", () -> withThreads(kind, SuspendLists::checkLists, ended(kind)));
            }
            Gate.scope("arguments", () -> withThreads(PLATFORM, SuspendLists::checkArguments, null));
            Gate.scope("bulk", () -> bulk(SuspendLists::checkExceptions));
            Gate.scope("bulk-arguments", () -> bulk(SuspendLists::checkBulkArguments));
        });
    }

    private static Thread ended(Kind kind) {
        Actor actor = new Actor(kind, "ended").start();
        actor.finish();
        return actor.thread;
    }

    private static void bulk(Calls calls) {
        Actor platform = new Actor(PLATFORM, "platform").start();
        withThreads(VIRTUAL, calls, platform.thread);
        platform.finish();
    }

    private static void withThreads(Kind kind, Calls calls, Thread other) {
        Actor[] actors = {new Actor(kind, "a").start(), new Actor(kind, "b").start(), new Actor(kind, "c").start()};
        Thread[] parked = {actors[0].thread, actors[1].thread, actors[2].thread};
        Threads.settle(parked);
        calls.make(parked, other);
        for (Actor actor : actors) {
            actor.finish();
        }
    }

    private static native void checkLists(Thread[] parked, Thread ended);

    private static native void checkArguments(Thread[] parked, Thread unused);

    private static native void checkExceptions(Thread[] parked, Thread platform);

    private static native void checkBulkArguments(Thread[] parked, Thread platform);
}
