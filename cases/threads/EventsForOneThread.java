import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.State;
import gate.Target;

public class EventsForOneThread {
    public static void main(String[] args) {
        Gate.run(() -> {
            if (!findMarker()) {
                return;
            }
            Situations.of(PLATFORM, VIRTUAL).top(EventsForOneThread.class, "top", EventsForOneThread::top).run();
            Situations.of(CARRIER).in(State.RUNNING, State.PINNED_PARKED)
                    .top(EventsForOneThread.class, "top", EventsForOneThread::top).run();
            Gate.scope("platform/levels", () -> levels(PLATFORM));
            Gate.scope("virtual/levels", () -> levels(VIRTUAL));
        });
    }

    private static Object top(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        marker();
        return null;
    }

    /** The agent notes who enters this. */
    private static void marker() {}

    /** Virtual threads a and b take turns on one carrier. */
    private static void levels(Kind kind) {
        Actor a = new Actor(kind, "a").start();
        Actor b = new Actor(kind, "b").start();
        setMode(true, a.thread);
        round("one", a, b);
        setMode(true, a.thread);
        round("one-twice", a, b);
        setMode(true, null);
        round("one-then-all", a, b);
        setMode(false, null);
        round("all-disabled", a, b);
        b.run(() -> setMode(true, b.thread));
        round("both", a, b);
        setMode(false, a.thread);
        round("other", a, b);
        b.run(() -> setMode(false, b.thread));
        round("neither", a, b);
        setMode(true, null);
        setMode(true, a.thread);
        round("all-then-one", a, b);
        setMode(false, a.thread);
        round("all-but-disabled-for-one", a, b);
        setMode(false, null);
        a.finish();
        b.finish();
    }

    private static void round(String id, Actor a, Actor b) {
        a.run(EventsForOneThread::marker);
        b.run(EventsForOneThread::marker);
        marker();
        report(id);
    }

    private static native boolean findMarker();

    private static native void setMode(boolean enable, Thread thread);

    private static native void report(String id);
}
