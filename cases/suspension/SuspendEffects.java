import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Threads;

/** What a suspension holds back, and what ends it. ways.h mirrors the order of Way. */
public class SuspendEffects {
    private enum Way {
        SINGLE("Thread"), LIST("ThreadList"), ALL("AllVirtualThreads");

        final String suspend;
        final String resume;

        Way(String suffix) {
            suspend = "Suspend" + suffix;
            resume = "Resume" + suffix;
        }
    }

    private static volatile boolean reached;
    private static volatile boolean told;
    private static volatile boolean passed;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {PLATFORM, VIRTUAL}) {
                Way[] ways = kind == VIRTUAL ? Way.values() : new Way[] {Way.SINGLE, Way.LIST};
                for (Way in : ways) {
                    for (Way out : ways) {
                        String pair = in.suspend + "/" + out.resume;
                        Gate.scope(kind.id + "/unparked/" + pair, () -> unparked(kind, in, out));
                    }
                }
                Gate.scope(kind.id + "/self/SuspendThread", () -> self(kind, Way.SINGLE, false));
                Gate.scope(kind.id + "/self-null/SuspendThread", () -> self(kind, Way.SINGLE, true));
                Gate.scope(kind.id + "/leaving-native", () -> leavingNative(kind));
                Gate.scope(kind.id + "/granted-monitor", () -> contending(kind, false));
                Gate.scope(kind.id + "/notified", () -> contending(kind, true));
            }
            Gate.scope("virtual/self/SuspendAllVirtualThreads", () -> self(VIRTUAL, Way.ALL, false));
            Gate.scope("virtual/started-during-bulk", () -> startedDuringBulk(false));
            Gate.scope("virtual/made-during-bulk", () -> startedDuringBulk(true));
            Gate.scope("carrier/idle", SuspendEffects::idleCarrier);
        });
    }

    private static Actor newActor(Kind kind) {
        reached = false;
        told = false;
        passed = false;
        Actor actor = new Actor(kind, "actor").start();
        Threads.settle(actor.thread);
        return actor;
    }

    private static void pass() {
        passed = true;
    }

    /** Prints whether the actor got past its obstacle before the resumption, and after it. */
    private static void observeHeld(Actor actor, Thread suspended, Way out) {
        Gate.letOthersRun();
        boolean before = passed;
        resume(out.ordinal(), suspended);
        boolean after = Gate.eventually(() -> passed);
        Gate.observe("effect", (before ? "ran" : "held") + ", then " + (after ? "ran" : "held"));
        actor.finish();
    }

    private static void unparked(Kind kind, Way in, Way out) {
        if (!offers(in.ordinal()) || !offers(out.ordinal())) {
            return;
        }
        Actor actor = newActor(kind);
        suspend(in.ordinal(), actor.thread);
        actor.begin(SuspendEffects::pass);
        observeHeld(actor, actor.thread, out);
        if (in == Way.ALL) {
            resume(Way.ALL.ordinal(), null); // Else later threads may start out suspended.
        }
    }

    private static void self(Kind kind, Way way, boolean asNull) {
        if (!offers(way.ordinal())) {
            return;
        }
        Actor actor = newActor(kind);
        actor.begin(() -> {
            suspendSelf(way.ordinal(), asNull ? null : actor.thread);
            pass();
        });
        awaitSuspension(actor.thread);
        observeHeld(actor, actor.thread, way);
    }

    private static void leavingNative(Kind kind) {
        Actor actor = newActor(kind);
        actor.begin(() -> {
            stayInNative();
            pass();
        });
        suspendInNative(actor.thread);
        observeHeld(actor, actor.thread, Way.SINGLE);
    }

    private static void contending(Kind kind, boolean notified) {
        Actor actor = newActor(kind);
        Object monitor = new Object();
        Gate.Body enter = () -> {
            reached = true;
            synchronized (monitor) {
                while (notified && !told) {
                    monitor.wait();
                }
                pass();
            }
        };
        if (notified) {
            actor.begin(enter);
            Gate.await("a wait", () -> reached && actor.thread.getState() == Thread.State.WAITING);
        }
        synchronized (monitor) {
            if (!notified) {
                actor.begin(enter);
                Gate.await("contention", () -> reached && actor.thread.getState() == Thread.State.BLOCKED);
            }
            Gate.letOthersRun();
            suspend(Way.SINGLE.ordinal(), actor.thread);
            told = true;
            monitor.notify();
        }
        Gate.letOthersRun();
        Thread rival = Threads.platform("rival", () -> {
            synchronized (monitor) {
                reached = false;
            }
        });
        rival.start();
        Gate.observe("monitor", Gate.eventually(() -> !reached) ? "free" : "taken");
        observeHeld(actor, actor.thread, Way.SINGLE);
        Threads.join(rival);
    }

    private static void startedDuringBulk(boolean isMadeLate) {
        if (!offers(Way.ALL.ordinal())) {
            return;
        }
        passed = false;
        Thread early = Threads.virtual("late", SuspendEffects::pass);
        suspend(Way.ALL.ordinal(), null);
        Thread late = isMadeLate ? Threads.virtual("late", SuspendEffects::pass) : early;
        late.start();
        Gate.eventually(() -> passed || isSuspended(late));
        Gate.letOthersRun();
        Gate.observe("SuspendAllVirtualThreads",
                (isSuspended(late) ? "suspended, " : "free, ") + (passed ? "ran" : "held"));
        resume(Way.ALL.ordinal(), null);
        Gate.observe("ResumeAllVirtualThreads", Gate.eventually(() -> passed) ? "ran" : "held");
        Threads.join(late);
    }

    private static void idleCarrier() {
        Threads.requireCarriers();
        Actor actor = newActor(VIRTUAL);
        Thread carrier = Threads.needCarrier("");
        if (carrier == null) {
            return;
        }
        // Else it might be stopped while it holds a lock of the scheduler.
        Gate.await("the carrier to rest", () -> carrier.getState() != Thread.State.RUNNABLE);
        Gate.letOthersRun();
        suspend(Way.SINGLE.ordinal(), carrier);
        actor.begin(SuspendEffects::pass);
        observeHeld(actor, carrier, Way.SINGLE);
    }

    private static native boolean offers(int way);

    private static native void suspend(int way, Thread thread);

    private static native void resume(int way, Thread thread);

    private static native boolean isSuspended(Thread thread);

    private static native void suspendSelf(int way, Thread thread);

    private static native void awaitSuspension(Thread thread);

    private static native void stayInNative();

    private static native void suspendInNative(Thread thread);
}
