package java.util.concurrent;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.util.Deadline;
import jdk.internal.util.WaitQueue;

@SuppressWarnings("serial")
public class Semaphore implements Serializable {
    private final AtomicInteger permits;
    private final WaitQueue queue;

    public Semaphore(int permits) { this(permits, false); }

    public Semaphore(int initial, boolean fair) {
        permits = new AtomicInteger(initial);
        queue = new WaitQueue(fair, true) {
            public boolean tryTake(int count) {
                int old = permits.get();
                while (old >= count && !permits.compareAndSet(old, old - count)) old = permits.get();
                return old >= count;
            }
        };
    }

    private static int checked(int count) {
        if (count < 0) throw new IllegalArgumentException();
        return count;
    }

    public void acquire() throws InterruptedException { acquire(1); }
    public void acquire(int count) throws InterruptedException { queue.take(checked(count), Deadline.FOREVER); }
    public void acquireUninterruptibly() { queue.takeUninterruptibly(1); }
    public boolean tryAcquire() { return tryAcquire(1); }
    public boolean tryAcquire(int count) { return queue.tryTake(checked(count)); }
    public boolean tryAcquire(long time, TimeUnit unit) throws InterruptedException { return queue.take(1, Deadline.after(time, unit)); }
    public int availablePermits() { return permits.get(); }
    public final int getQueueLength() { return queue.threads().size(); }
    public final boolean hasQueuedThreads() { return getQueueLength() > 0; }
    public void release() { release(1); }

    public void release(int count) {
        checked(count);
        while (true) {
            int old = permits.get();
            if (old + count < old) throw new Error("Maximum permit count exceeded");
            if (permits.compareAndSet(old, old + count)) break;
        }
        queue.wakeFirst();
    }

    public String toString() { return super.toString() + "[Permits = " + permits + "]"; }
}
