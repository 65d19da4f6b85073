import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.State;
import gate.Threads;

public class ThreadLocalStorage {
    private static final int CROWD = 20;

    /** Keeps a carrier busy, so that other virtual threads must take the other one. */
    private static final class Squatter {
        private final Actor actor = new Actor(VIRTUAL, "squatter").start();
        private volatile long carrier;
        private volatile boolean leaving;

        Squatter() {
            actor.begin(() -> {
                carrier = nativeThread();
                while (!leaving) {
                    Gate.letOthersRun(); // Native, so the thread stays mounted.
                }
            });
            Gate.await("a squatter", () -> carrier != 0);
        }

        void leave() {
            leaving = true;
            actor.finish();
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            if (args.length > 0) {
                Gate.scope("virtual", ThreadLocalStorage::migrate);
                return;
            }
            Situations.of(PLATFORM, VIRTUAL).suspendedOrNot().run();
            Situations.of(CARRIER).in(State.RUNNING, State.PINNED_PARKED).run();
            Gate.scope("platform/life", () -> life(PLATFORM));
            Gate.scope("virtual/life", () -> life(VIRTUAL));
            Gate.scope("platform/crowd", () -> crowd(PLATFORM));
            Gate.scope("virtual/crowd", () -> crowd(VIRTUAL));
            Gate.scope("main", () -> read("from-vm-init", null));
            Gate.scope("arguments", ThreadLocalStorage::checkArguments);
        });
    }

    /** The agent stores the value 1 in the start event of a thread named "mortal". */
    private static void life(Kind kind) {
        if (!watchLife(kind == VIRTUAL)) {
            return;
        }
        Actor actor = new Actor(kind, "mortal").start();
        actor.run(() -> read("from-start-event", null));
        store(actor.thread, 2);
        actor.run(() -> read("stored-by-other", null));
        actor.run(() -> store(null, 3));
        read("stored-by-self", actor.thread);
        actor.finish();
        reportEnd();
        Actor successor = new Actor(kind, "successor").start();
        successor.run(() -> read("successor", null));
        successor.finish();
    }

    private static void crowd(Kind kind) {
        Actor[] actors = new Actor[CROWD];
        for (int i = 0; i < CROWD; i++) {
            int value = i + 1;
            actors[i] = new Actor(kind, "member").start();
            actors[i].run(() -> store(null, value));
        }
        StringBuilder values = new StringBuilder();
        for (Actor actor : actors) {
            values.append(values.length() == 0 ? "" : " ").append(load(actor.thread));
            actor.finish();
        }
        Gate.observe("values", values.toString());
    }

    /** With two carriers: the traveller runs on the second squatter's carrier, then on the first's. */
    private static void migrate() {
        Threads.requireCarriers();
        Actor traveller = new Actor(VIRTUAL, "traveller").start();
        long[] carriers = new long[2];
        Squatter first = new Squatter();
        traveller.run(() -> {
            carriers[0] = nativeThread();
            store(null, 7);
        });
        Squatter second = new Squatter();
        read("unmounted", traveller.thread);
        read("next-passenger", second.actor.thread);
        first.leave();
        traveller.run(() -> {
            carriers[1] = nativeThread();
            if (carriers[0] == carriers[1]) {
                throw new IllegalStateException("the thread did not change carrier");
            }
            read("on-other-carrier", null);
        });
        second.leave();
        traveller.finish();
    }

    private static native long nativeThread();

    private static native boolean watchLife(boolean virtual);

    private static native void store(Thread thread, int value);

    private static native String load(Thread thread);

    private static native void read(String id, Thread thread);

    private static native void reportEnd();

    private static native void checkArguments();
}
