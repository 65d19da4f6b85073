import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Threads;

/** The agent keeps a story of the start and end events of the threads whose names begin with "subject". */
public class ThreadEvents {
    private static final int CROWD = 50;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("without-capability", ThreadEvents::withoutCapability);
            Gate.scope("capability", ThreadEvents::addCapability);
            for (Kind kind : new Kind[] {PLATFORM, VIRTUAL}) {
                play(kind, "never-enabled", () -> live(kind));
                play(kind, "enabled", () -> enabled(() -> live(kind), ThreadEvents::reportCallbacks));
                play(kind, "disabled-again", () -> enabled(() -> {}, () -> live(kind)));
                play(kind, "no-callback", () -> enabled(() -> withoutCallbacks(kind)));
                play(kind, "throwing", () -> enabled(() -> die(kind)));
                play(kind, "enabled-late", () -> enabledLate(kind));
                play(kind, "end-for-one", () -> endForOne(kind));
                play(kind, "crowd", () -> enabled(() -> crowd(kind)));
                play(kind, "arguments", () -> arguments(kind));
            }
            play(VIRTUAL, "among-method-entries", () -> enabled(ThreadEvents::amongEntries));
        });
    }

    private static void play(Kind kind, String name, Gate.Body body) {
        Gate.scope(kind.id + "/" + name, () -> {
            if (choose(kind == VIRTUAL)) {
                body.run();
            }
        });
    }

    /** Runs the first body with the events enabled, and the others after they are disabled. */
    private static void enabled(Gate.Body during, Gate.Body... after) throws Exception {
        setMode(true);
        try {
            during.run();
        } finally {
            setMode(false);
        }
        for (Gate.Body body : after) {
            body.run();
        }
    }

    private static void runOnce(Kind kind) {
        Actor actor = new Actor(kind, "subject").start();
        actor.run(() -> note("body"));
        actor.finish();
    }

    private static void live(Kind kind) {
        runOnce(kind);
        report();
    }

    private static void withoutCapability() throws Exception {
        checkRefusals();
        enabled(() -> {
            runOnce(VIRTUAL);
            Gate.letOthersRun();
        }, ThreadEvents::report);
    }

    private static void withoutCallbacks(Kind kind) {
        setCallbacks(false);
        runOnce(kind);
        Gate.letOthersRun();
        setCallbacks(true);
        report();
    }

    private static void die(Kind kind) {
        Thread thread = kind.newThread("subject", () -> {
            note("body");
            throw new IllegalStateException();
        });
        thread.setUncaughtExceptionHandler((dying, thrown) -> {});
        thread.start();
        Threads.join(thread);
        report();
    }

    private static void enabledLate(Kind kind) throws Exception {
        Actor actor = new Actor(kind, "subject").start();
        Threads.settle(actor.thread);
        enabled(() -> {
            actor.run(() -> note("body"));
            actor.finish();
            report();
        });
    }

    private static void endForOne(Kind kind) {
        Actor byOther = new Actor(kind, "subject-by-other").start();
        Actor bySelf = new Actor(kind, "subject-by-self").start();
        Actor revoked = new Actor(kind, "subject-revoked").start();
        Actor bystander = new Actor(kind, "subject-bystander").start();
        setEndMode(true, byOther.thread);
        bySelf.run(() -> setEndMode(true, bySelf.thread));
        setEndMode(true, revoked.thread);
        setEndMode(false, revoked.thread);
        bystander.finish();
        revoked.finish();
        byOther.finish();
        awaitStory(1);
        bySelf.finish();
        awaitStory(2);
        report();
    }

    private static void crowd(Kind kind) {
        Thread[] threads = new Thread[CROWD];
        for (int i = 0; i < CROWD; i++) {
            threads[i] = kind.newThread("member", Thread::yield);
            threads[i].start();
        }
        for (Thread thread : threads) {
            Threads.join(thread);
        }
        reportCrowd(CROWD);
    }

    private static void amongEntries() {
        if (watchEntries(true)) {
            runOnce(VIRTUAL);
            report();
            watchEntries(false);
        }
    }

    private static void arguments(Kind kind) {
        Actor live = new Actor(kind, "live").start();
        Actor ended = new Actor(kind, "ended").start();
        ended.finish();
        checkArguments(live.thread, ended.thread, kind.newThread("new", () -> {}));
        live.finish();
    }

    private static native void checkRefusals();

    private static native void addCapability();

    private static native boolean choose(boolean virtual);

    private static native void setMode(boolean enable);

    private static native void setEndMode(boolean enable, Thread thread);

    private static native void setCallbacks(boolean present);

    private static native boolean watchEntries(boolean enable);

    private static native void note(String entry);

    private static native void awaitStory(int entries);

    private static native void report();

    private static native void reportCallbacks();

    private static native void reportCrowd(int size);

    private static native void checkArguments(Thread live, Thread ended, Thread unstarted);
}
