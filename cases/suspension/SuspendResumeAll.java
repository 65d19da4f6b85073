import gate.Gate;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

/**
 * Ten virtual threads on one carrier: the two that the bulk calls except, and the other eight.
 *
 * <p>A suspended thread may keep the carrier if it is mounted or due to be. So the story runs twice:
 * with threads that loop freely, and with threads that park between laps. Only the second can show
 * that some threads run while others are suspended.
 */
public class SuspendResumeAll {
    private static final int WORKERS = 10;
    private static final int EXCEPTED = 2;

    private final boolean parking;
    private final Worker[] two = new Worker[EXCEPTED];
    private final Worker[] eight = new Worker[WORKERS - EXCEPTED];
    private volatile boolean done;

    private final class Worker implements Runnable {
        final Thread thread;
        volatile int laps;
        volatile int goal = 1;

        Worker(int number) {
            thread = Threads.virtual(String.valueOf(number), this);
        }

        @Override
        public void run() {
            while (!done) {
                if (!parking) {
                    lap(this);
                    Thread.yield();
                } else if (laps < goal) {
                    lap(this);
                } else {
                    LockSupport.park();
                }
            }
        }
    }

    private SuspendResumeAll(boolean parking) {
        this.parking = parking;
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            setBreakpoint();
            Gate.scope("parking", new SuspendResumeAll(true)::play);
            Gate.scope("looping", new SuspendResumeAll(false)::play);
        });
    }

    /** Has the breakpoint. */
    private static void lap(Worker worker) {
        worker.laps++;
    }

    private void play() {
        try {
            start();
            if (reportStarts()) {
                suspendAndResume();
            }
        } finally {
            done = true;
            forgetThreads();
        }
        finish(two);
        finish(eight);
    }

    private void suspendAndResume() {
        suspendAll();
        if (parking) {
            observeProgress("SuspendAllVirtualThreads/two-run", two);
        }
        observeStandstill("SuspendAllVirtualThreads/eight-run", eight);

        suspendTwo();
        resumeAll();
        if (parking) {
            awaitLaps("ResumeAllVirtualThreads/eight-run", eight);
        }
        observeStandstill("ResumeAllVirtualThreads/two-run", two);
        reportBreakpoints("while-suspended");

        resumeTwo();
        awaitLaps("ResumeThread/two-run", two);
        // A looping thread may have been suspended past the breakpoint of its lap.
        observeProgress("finally/ResumeThread/two-run", two);
        observeProgress("finally/ResumeAllVirtualThreads/eight-run", eight);
        reportBreakpoints("once-resumed");
        reportFinalStates();
    }

    private void start() {
        // From the carrier's own queue: looping workers could starve any submitted from outside.
        Thread starter = Threads.virtual("starter", () -> {
            start(two, 0);
            start(eight, EXCEPTED);
        });
        starter.start();
        Threads.join(starter);
        Gate.await("the first laps", () -> lapped(two) + lapped(eight) == WORKERS);
        if (parking) {
            awaitParked(two);
            awaitParked(eight);
            Threads.settle(threadsOf(two));
            Threads.settle(threadsOf(eight));
        }
    }

    private static Thread[] threadsOf(Worker[] group) {
        Thread[] threads = new Thread[group.length];
        for (int i = 0; i < group.length; i++) {
            threads[i] = group[i].thread;
        }
        return threads;
    }

    private void start(Worker[] group, int firstNumber) {
        for (int i = 0; i < group.length; i++) {
            group[i] = new Worker(firstNumber + i);
            group[i].thread.start();
        }
    }

    private static void finish(Worker[] group) {
        for (Worker worker : group) {
            LockSupport.unpark(worker.thread);
            Threads.join(worker.thread);
        }
    }

    private void observeProgress(String id, Worker[] group) {
        askForLap(group);
        awaitLaps(id, group);
    }

    private static void observeStandstill(String id, Worker[] group) {
        askForLap(group);
        Gate.letOthersRun();
        Gate.observe(id, String.valueOf(lapped(group)));
    }

    private void awaitLaps(String id, Worker[] group) {
        boolean allRan = Gate.eventually(() -> lapped(group) == group.length);
        Gate.observe(id, String.valueOf(lapped(group)));
        if (allRan && parking) {
            awaitParked(group);
            // No witness can prove that they have unmounted: a new thread may start out suspended.
            Gate.letOthersRun();
        }
    }

    private static void awaitParked(Worker[] group) {
        for (Worker worker : group) {
            Gate.await("a worker to park", () -> worker.thread.getState() == Thread.State.WAITING);
        }
    }

    private static void askForLap(Worker[] group) {
        for (Worker worker : group) {
            worker.goal = worker.laps + 1;
            LockSupport.unpark(worker.thread);
        }
    }

    private static int lapped(Worker[] group) {
        int count = 0;
        for (Worker worker : group) {
            count += worker.laps >= worker.goal ? 1 : 0;
        }
        return count;
    }

    private static native void setBreakpoint();

    private static native boolean reportStarts();

    private static native void suspendAll();

    private static native void suspendTwo();

    private static native void resumeAll();

    private static native void resumeTwo();

    private static native void reportBreakpoints(String when);

    private static native void reportFinalStates();

    private static native void forgetThreads();
}
