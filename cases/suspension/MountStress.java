import gate.Gate;
import gate.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads keep leaving and taking two carriers while the main thread inspects them. */
public class MountStress implements Runnable {
    private static final int WORKERS = 6;
    private static final int ROUNDS = 60;
    private static final long NAP_NANOS = 20_000;

    private static final AtomicInteger READY = new AtomicInteger();
    private static volatile boolean going;
    private static volatile boolean done;

    // The agent reads these.
    private final int number;
    private final Thread thread;
    private volatile int laps;

    private MountStress(int number) {
        this.number = number;
        thread = Threads.virtual(String.valueOf(number), this);
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("free", () -> play(0));
            Gate.scope("suspended", () -> play(1));
            Gate.scope("bulk", () -> play(2));
        });
    }

    /** The agent's Mode gives the meaning of `mode`. */
    private static void play(int mode) {
        going = false;
        done = false;
        READY.set(0);
        MountStress[] workers = new MountStress[WORKERS];
        for (int i = 0; i < WORKERS; i++) {
            workers[i] = new MountStress(i);
            workers[i].thread.start();
        }
        Gate.await("the workers", () -> READY.get() == WORKERS);
        going = true;
        for (MountStress worker : workers) {
            LockSupport.unpark(worker.thread);
        }
        try {
            for (int round = 0; round < ROUNDS; round++) {
                int before = totalLaps(workers);
                Gate.await("a lap", () -> totalLaps(workers) != before);
                inspect(mode, workers);
            }
        } finally {
            done = true;
        }
        for (MountStress worker : workers) {
            Threads.join(worker.thread);
        }
        // Last, so that a VM that dies of a damaged worker is charged to this mode's checks.
        report();
    }

    private static int totalLaps(MountStress[] workers) {
        int total = 0;
        for (MountStress worker : workers) {
            total += worker.laps;
        }
        return total;
    }

    @Override
    public void run() {
        store(number);
        work(number);
    }

    private void work(int own) {
        READY.incrementAndGet();
        while (!going) {
            LockSupport.park();
        }
        while (!done) {
            laps++;
            if ((laps + own) % 4 == 0) {
                LockSupport.parkNanos(NAP_NANOS);
            } else {
                Thread.yield();
            }
        }
    }

    private static native void store(int number);

    private static native void inspect(int mode, MountStress[] workers);

    private static native void report();
}
