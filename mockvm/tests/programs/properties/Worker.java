package properties;

import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Worker SEED: threads that go from one random situation to the next, for agents/random_calls.c to work on. */
public class Worker implements Runnable {
    private static final int COUNT = 6;
    private static final Object[] LOCKS = {new Object(), new Object()};
    private static volatile boolean ending;

    private final Random random;
    private int laps;
    volatile int progress;

    Worker(Random random) {
        this.random = random;
        laps = random.nextInt(4) == 0 ? random.nextInt(10) : Integer.MAX_VALUE;
    }

    static native void makeCalls(long seed, Thread[] threads, Worker[] workers, Object[] locks);

    /** Calls `act` from native code. */
    native void pinned(int depth);

    void spin() {
        for (int i = random.nextInt(2000); i > 0; i--) progress++;
    }

    void act(int depth, boolean isPinned) throws InterruptedException {
        progress++;
        // Pinned threads could take every carrier from the owner of a shared lock.
        Object lock = isPinned ? this : LOCKS[random.nextInt(LOCKS.length)];
        switch (random.nextInt(depth < 4 ? 12 : 8)) {
            case 0, 1 -> spin();
            case 2 -> Thread.yield();
            case 3 -> Thread.sleep(1);
            case 4 -> LockSupport.park();
            case 5 -> LockSupport.parkNanos(500_000);
            case 6, 7 -> {
                // One lock at a time, or the workers could deadlock each other.
                if (!isPinned && Thread.holdsLock(LOCKS[0])) lock = LOCKS[0];
                if (!isPinned && Thread.holdsLock(LOCKS[1])) lock = LOCKS[1];
                synchronized (lock) {
                    if (depth % 2 == 0) lock.notify();
                    lock.wait(random.nextInt(2));
                }
            }
            case 8 -> pinned(depth + 1);
            case 9, 10 -> {
                if (Thread.holdsLock(LOCKS[0]) || Thread.holdsLock(LOCKS[1])) return;
                synchronized (lock) {
                    act(depth + 1, isPinned);
                }
            }
            default -> act(depth + 1, isPinned);
        }
        progress++;
    }

    public void run() {
        while (!ending && laps-- > 0) {
            try {
                act(0, false);
            } catch (InterruptedException | Error sentByTheAgent) {
                progress++;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        long seed = Long.parseLong(args[0]);
        Random random = new Random(new Random(seed).nextLong());
        Thread[] threads = new Thread[COUNT];
        Worker[] workers = new Worker[COUNT];
        for (int i = 0; i < COUNT; i++) {
            workers[i] = new Worker(new Random(random.nextLong()));
            Thread.Builder builder = random.nextInt(3) == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
            threads[i] = builder.uncaughtExceptionHandler((thread, stop) -> {}).unstarted(workers[i]);
        }
        makeCalls(seed, threads, workers, LOCKS);
        // Whatever was done to them, they must all be able to end.
        ending = true;
        for (boolean alive = true; alive; Thread.sleep(1)) {
            alive = false;
            for (Thread thread : threads) {
                thread.interrupt();
                alive |= thread.isAlive();
            }
        }
    }
}
