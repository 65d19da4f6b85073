import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Threads;

/** The agent keeps a story of the mounts and unmounts of the threads named "subject". */
public class MountEvents {
    public static void main(String[] args) {
        Gate.run(() -> {
            if (!findEvents()) {
                return;
            }
            setCallbacks(true);
            step("callback-alone", () -> {});
            setMode(true, null);
            step("unparked", () -> {});
            step("sleeping", MountEvents::nap);
            step("pinned", MountEvents::napPinned);
            Gate.scope("whole-life", () -> wholeLife(VIRTUAL));
            Gate.scope("platform", () -> wholeLife(PLATFORM));
            setMode(false, null);
            Gate.scope("for-one", MountEvents::forOne);
            setMode(true, null);
            setCallbacks(false);
            step("no-callback", () -> {});
        });
    }

    /** Long enough that it cannot be over before the thread has left its carrier. */
    private static void nap() throws InterruptedException {
        Thread.sleep(20);
    }

    private static Actor parkedSubject() {
        Threads.requireCarriers();
        Actor actor = new Actor(VIRTUAL, "subject").start();
        Threads.awaitFreeCarrier();
        forget();
        return actor;
    }

    private static void runBody(Actor actor, Gate.Body body) {
        actor.run(() -> {
            body.run();
            noteBody();
        });
        Threads.awaitFreeCarrier();
    }

    private static void step(String id, Gate.Body body) {
        Gate.scope(id, () -> {
            Actor actor = parkedSubject();
            runBody(actor, body);
            report();
            actor.finish();
            Threads.awaitFreeCarrier();
        });
    }

    private static void wholeLife(Kind kind) {
        if (kind == VIRTUAL) {
            Threads.requireCarriers();
        }
        forget();
        Thread thread = kind.newThread("subject", MountEvents::noteBody);
        thread.start();
        Threads.join(thread);
        Threads.awaitFreeCarrier();
        report();
    }

    private static void forOne() {
        Actor chosen = parkedSubject();
        Actor other = parkedSubject();
        setMode(true, chosen.thread);
        runBody(chosen, () -> {});
        runBody(other, () -> {});
        report();
        chosen.finish();
        other.finish();
    }

    private static native boolean findEvents();

    private static native void setCallbacks(boolean present);

    private static native void setMode(boolean enable, Thread thread);

    private static native void napPinned();

    private static native void noteBody();

    private static native void forget();

    private static native void report();
}
