import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Threads;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Three threads, the "movers", play a scene while the main thread samples them with one function.
 * Mover n has n + 1 frames of {@link #nest}, which tell its stack from the others.
 */
public class MovingTargets implements Runnable {
    private enum Scene {
        /** They yield and park, and so mount and unmount if they are virtual. */
        YIELDING,
        /** They enter one monitor, notify and wait. */
        CONTENDING,
        /** Each ends after one lap, and a new one takes its place. */
        ENDING,
        /** They yield and park while another thread provokes collections. */
        COLLECTING
    }

    // The values of `phase`, which the agent's Phase repeats.
    private static final int WORKING = 1;
    private static final int LEAVING = 2;

    private static final long NAP_NANOS = 20_000;
    private static final long NANOS_BETWEEN_COLLECTIONS = 100_000;
    private static final int GARBAGE_BYTES = 64 * 1024;
    private static final int MAX_GARBAGE_ARRAYS = 64;

    private static volatile Scene scene;
    private static volatile boolean done;
    private static volatile byte[] garbage;
    private static volatile boolean garbageFails;

    // The agent reads these.
    private static final MovingTargets[] MOVERS = new MovingTargets[3];
    private static volatile Object shared;
    private static volatile int laps;
    private final int number;
    private final Thread thread;
    private final ThreadGroup group;
    private final Object own = new Named("own");
    private volatile int phase;
    private volatile int workFrames;

    private MovingTargets(Kind kind, int number) {
        this.number = number;
        thread = kind.newThread(String.valueOf(number), this);
        group = thread.getThreadGroup();
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : Arrays.asList(Kind.PLATFORM, Kind.VIRTUAL)) {
                Gate.scope(kind.id, () -> {
                    for (int function = 0; function < functionCount(); function++) {
                        check(kind, function);
                    }
                });
            }
        });
    }

    /** One check spans the scenes, since it is chance in which of them a race shows first. */
    private static void check(Kind kind, int function) {
        if (!begin(function)) {
            return;
        }
        for (Scene each : Scene.values()) {
            scene = each;
            if (!play(kind, function)) {
                break;
            }
        }
        end();
    }

    /** Each function gets new movers, since a collector moves young objects most surely. */
    private static boolean play(Kind kind, int function) {
        done = false;
        shared = new Named("shared");
        List<Thread> cast = new ArrayList<>();
        for (int i = 0; i < MOVERS.length; i++) {
            MOVERS[i] = new MovingTargets(kind, i);
            cast.add(MOVERS[i].thread);
        }
        if (scene == Scene.ENDING) {
            cast.add(start(Threads.platform("starter", () -> keepReplacing(kind))));
        } else {
            // Started by a platform thread, a virtual one could starve behind those that yield.
            cast.add(start(kind.newThread("starter", MovingTargets::startMovers)));
        }
        boolean holds;
        try {
            if (scene != Scene.ENDING) {
                Gate.await("the movers", MovingTargets::allAreWorking);
            }
            if (scene == Scene.COLLECTING) {
                cast.add(start(Threads.platform("provoker", MovingTargets::keepCollecting)));
            }
            holds = sample(function, kind == Kind.VIRTUAL, scene == Scene.COLLECTING);
        } finally {
            done = true;
        }
        for (Thread member : cast) {
            Threads.join(member);
        }
        return holds;
    }

    private static Thread start(Thread thread) {
        thread.start();
        return thread;
    }

    private static void startMovers() {
        for (MovingTargets mover : MOVERS) {
            mover.thread.start();
        }
    }

    private static boolean allAreWorking() {
        for (MovingTargets mover : MOVERS) {
            if (mover.phase != WORKING) {
                return false;
            }
        }
        return true;
    }

    private static void keepReplacing(Kind kind) {
        try {
            do {
                startMovers();
                for (int i = 0; i < MOVERS.length; i++) {
                    MOVERS[i].thread.join();
                    MOVERS[i] = new MovingTargets(kind, i);
                }
                laps++;
            } while (!done);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Garbage brings on the quick collections of young objects. If it ever fails to, they are forced. */
    private static void keepCollecting() {
        while (!done) {
            WeakReference<Object> canary = new WeakReference<>(new Object());
            for (int made = 0; !garbageFails && canary.get() != null; made++) {
                garbage = new byte[GARBAGE_BYTES];
                garbageFails = made == MAX_GARBAGE_ARRAYS;
            }
            if (garbageFails) {
                System.gc();
            }
            laps++;
            LockSupport.parkNanos(NANOS_BETWEEN_COLLECTIONS);
        }
    }

    @Override
    public void run() {
        nest(number);
    }

    /** Only one mover holds a lock throughout, since that keeps a carrier on some VMs. */
    private void nest(int levels) {
        if (levels > 0) {
            nest(levels - 1);
        } else if (number == 0) {
            synchronized (own) {
                work(number);
            }
        } else {
            work(number);
        }
    }

    private void work(int self) {
        workFrames = enter(self);
        phase = WORKING;
        int lap = self;
        do {
            boolean rests = ++lap % 4 == 0;
            if (scene == Scene.CONTENDING) {
                contend(rests);
            }
            if (rests) {
                LockSupport.parkNanos(NAP_NANOS);
            } else {
                Thread.yield();
            }
            if (scene == Scene.YIELDING || scene == Scene.CONTENDING) {
                laps++;
            }
        } while (!done && scene != Scene.ENDING);
        phase = LEAVING;
    }

    private static void contend(boolean waits) {
        Object monitor = shared;
        synchronized (monitor) {
            exclusive();
            monitor.notifyAll();
            try {
                if (waits) {
                    monitor.wait(1);
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** At any instant, at most one thread has a frame of this. */
    private static void exclusive() {
        Thread.yield();
    }

    /** Sets the caller's thread-local storage, and returns the number of its frames. */
    private static native int enter(int number);

    private static native int functionCount();

    private static native boolean begin(int function);

    private static native void end();

    private static native boolean sample(int function, boolean virtual, boolean collecting);
}
