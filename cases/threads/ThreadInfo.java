import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.State;
import gate.Threads;

public class ThreadInfo {
    private static final int CROWD = 40;

    private static final class Loader extends ClassLoader {}

    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).suspendedOrNot().run();
            Situations.of(CARRIER).in(State.RUNNING, State.PINNED_PARKED).run();
            Gate.scope("platform/changed", () -> change(PLATFORM));
            Gate.scope("virtual/changed", () -> change(VIRTUAL));
            Gate.scope("unnamed", () -> describe("info", Threads.virtual("", () -> {})));
            Gate.scope("crowd", ThreadInfo::crowd);
            Gate.scope("main", () -> describe("info", null));
            Gate.scope("arguments", ThreadInfo::checkArguments);
        });
    }

    private static void change(Kind kind) {
        Actor actor = new Actor(kind, "before").start();
        actor.thread.setName("a\0\u00e9\u20ac\ud83d\ude00");
        actor.thread.setPriority(Thread.MAX_PRIORITY);
        actor.thread.setContextClassLoader(new Loader());
        describe("first", actor.thread);
        actor.thread.setName("after");
        actor.thread.setPriority(Thread.MIN_PRIORITY);
        actor.thread.setContextClassLoader(null);
        actor.run(() -> describe("second", null));
        actor.finish();
    }

    private static void crowd() {
        Actor[] actors = new Actor[CROWD];
        Thread[] threads = new Thread[CROWD];
        for (int i = 0; i < CROWD; i++) {
            actors[i] = new Actor(PLATFORM, "member").start();
            threads[i] = actors[i].thread;
        }
        countListed("all-alive", threads);
        for (int i = 0; i < CROWD; i += 2) {
            actors[i].finish();
        }
        countListed("half-ended", threads);
        for (Actor actor : actors) {
            actor.finish();
        }
    }

    private static native void describe(String id, Thread thread);

    private static native void countListed(String id, Thread[] threads);

    private static native void checkArguments();
}
