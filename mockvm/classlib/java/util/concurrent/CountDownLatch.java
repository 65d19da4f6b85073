package java.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.util.Deadline;
import jdk.internal.util.WaitQueue;

public class CountDownLatch {
    private final AtomicInteger count;
    private final WaitQueue queue = new WaitQueue(false, true) {
        public boolean tryTake(int unused) { return count.get() == 0; }
    };

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = new AtomicInteger(count);
    }

    public long getCount() { return count.get(); }
    public void await() throws InterruptedException { queue.take(0, Deadline.FOREVER); }
    public boolean await(long time, TimeUnit unit) throws InterruptedException { return queue.take(0, Deadline.after(time, unit)); }

    public void countDown() {
        int old = count.get();
        while (old > 0 && !count.compareAndSet(old, old - 1)) old = count.get();
        if (old == 1) queue.wakeFirst();
    }

    public String toString() { return super.toString() + "[Count = " + getCount() + "]"; }
}
