package jdk.internal.util;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;

/** The end of a wait. FOREVER parks without a timeout, which shows in the thread's state. */
public final class Deadline {
    public static final Deadline FOREVER = new Deadline(0, 0);

    private final long start;
    private final long nanos;

    private Deadline(long start, long nanos) {
        this.start = start;
        this.nanos = nanos;
    }

    public static Deadline after(long nanos) { return new Deadline(System.nanoTime(), Math.max(nanos, 0)); }
    public static Deadline after(long amount, TimeUnit unit) { return after(unit.toNanos(amount)); }

    public long nanosLeft() { return this == FOREVER ? Long.MAX_VALUE : nanos - (System.nanoTime() - start); }
    public boolean hasPassed() { return nanosLeft() <= 0; }

    public void park(Object blocker) {
        if (this == FOREVER) LockSupport.park(blocker);
        else LockSupport.parkNanos(blocker, nanosLeft());
    }

    /** Waits once on the condition; false, without waiting, if the time is up. */
    public boolean await(Condition condition) throws InterruptedException {
        if (hasPassed()) return false;
        if (this == FOREVER) condition.await();
        else condition.awaitNanos(nanosLeft());
        return true;
    }
}
