import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Usage: Crowd COUNT [time-calls]. Parks that many virtual threads, releases them and joins them.
 *
 * <p>It has no lambda and no string concatenation, whose linking would slow the start of a JDK.
 */
public class Crowd implements Runnable {
    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger left = new AtomicInteger();
    private volatile boolean released;

    public static void main(String[] args) throws InterruptedException {
        Crowd crowd = new Crowd();
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = Thread.startVirtualThread(crowd);
        }
        for (Thread thread : threads) {
            while (thread.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
        }
        if (args.length > 1) {
            timeCalls(threads[0], threads[threads.length / 2], threads[threads.length - 1]);
        }
        crowd.released = true;
        for (Thread thread : threads) {
            LockSupport.unpark(thread);
        }
        for (Thread thread : threads) {
            thread.join();
        }
        if (crowd.arrived.get() != threads.length || crowd.left.get() != threads.length) {
            throw new IllegalStateException("some threads did not run to their end");
        }
    }

    @Override
    public void run() {
        arrived.incrementAndGet();
        while (!released) {
            LockSupport.park();
        }
        left.incrementAndGet();
    }

    private static native void timeCalls(Thread first, Thread middle, Thread last);
}
