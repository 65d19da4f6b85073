package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.util.Deadline;
import jdk.internal.util.WaitQueue;
import jdk.internal.vm.Lacking;

/** Always fair, which Java permits of an unfair one too. */
@SuppressWarnings("serial")
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    private static final long READ = 1;
    private static final long WRITE = 1L << 32;

    /** The sum of a READ or a WRITE for each hold. */
    private final AtomicLong holds = new AtomicLong();
    private final ReadLock readLock = new ReadLock(this);
    private final WriteLock writeLock = new WriteLock(this);
    /** The calling thread's share of that sum. */
    private final ThreadLocal<Long> ownHolds = new ThreadLocal<>();
    private final WaitQueue queue = new WaitQueue(true, true) {
        public boolean tryTake(int writes) { return tryHold(writes == 0 ? READ : WRITE); }
    };

    /** The thread that took the write lock last. */
    private volatile Thread writer = Thread.currentThread();

    public ReentrantReadWriteLock() {}
    public ReentrantReadWriteLock(boolean fair) {}

    public ReadLock readLock() { return readLock; }
    public WriteLock writeLock() { return writeLock; }
    public int getReadLockCount() { return (int) (holds.get() % WRITE); }
    public boolean isWriteLocked() { return holds.get() >= WRITE; }
    public boolean isWriteLockedByCurrentThread() { return own() >= WRITE; }

    public String toString() { return super.toString() + "[Write locks = " + holds.get() / WRITE + ", Read locks = " + getReadLockCount() + "]"; }

    private long own() { return Objects.requireNonNullElse(ownHolds.get(), 0L); }

    private boolean tryHold(long kind) {
        long own = own();
        while (true) {
            long old = holds.get();
            if (own < WRITE && old >= (kind == READ ? WRITE : READ)) return false;
            if (holds.compareAndSet(old, old + kind)) break;
        }
        ownHolds.set(own + kind);
        if (kind == WRITE) writer = Thread.currentThread();
        return true;
    }

    private void release(long kind) {
        long own = own();
        if ((kind == READ ? own % WRITE : own / WRITE) == 0) throw new IllegalMonitorStateException();
        ownHolds.set(own - kind);
        holds.getAndAdd(-kind);
        queue.wakeFirst();
    }

    private abstract static class Half implements Lock, Serializable {
        final ReentrantReadWriteLock whole;
        private final int writes;
        private final long kind;

        Half(ReentrantReadWriteLock whole, long kind) {
            this.whole = Objects.requireNonNull(whole);
            this.kind = kind;
            writes = kind == WRITE ? 1 : 0;
        }

        public void lock() {
            if (!reenter()) whole.queue.takeUninterruptibly(writes);
        }

        public void lockInterruptibly() throws InterruptedException { lockBefore(Deadline.FOREVER); }
        public boolean tryLock() { return whole.tryHold(kind); }
        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException { return lockBefore(Deadline.after(time, unit)); }
        public void unlock() { whole.release(kind); }

        /** A holder must not queue behind those that wait for it. */
        private boolean reenter() { return whole.own() > 0 && tryLock(); }

        private boolean lockBefore(Deadline deadline) throws InterruptedException {
            if (Thread.interrupted()) throw new InterruptedException();
            return reenter() || whole.queue.take(writes, deadline);
        }
    }

    public static class ReadLock extends Half {
        protected ReadLock(ReentrantReadWriteLock whole) { super(whole, READ); }

        public Condition newCondition() { throw new UnsupportedOperationException(); }
        public String toString() { return super.toString() + "[Read locks = " + whole.getReadLockCount() + "]"; }
    }

    public static class WriteLock extends Half {
        protected WriteLock(ReentrantReadWriteLock whole) { super(whole, WRITE); }

        public Condition newCondition() { throw Lacking.feature("conditions of a write lock"); }
        public String toString() { return super.toString() + (whole.isWriteLocked() ? "[Locked by thread " + whole.writer.getName() + "]" : "[Unlocked]"); }
    }
}
