package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Deque;
import java.util.LinkedList;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import jdk.internal.util.Deadline;
import jdk.internal.util.WaitQueue;

@SuppressWarnings("serial")
public class ReentrantLock implements Lock, Serializable {
    private final AtomicReference<Thread> owner = new AtomicReference<>();
    private final WaitQueue queue;
    private int holds;

    public ReentrantLock() { this(false); }

    public ReentrantLock(boolean fair) {
        queue = new WaitQueue(fair, false) {
            public boolean tryTake(int count) {
                if (!owner.compareAndSet(null, Thread.currentThread())) return false;
                holder = owner.get();
                holds = count;
                return true;
            }
        };
    }

    public void lock() {
        if (!reenter()) queue.takeUninterruptibly(1);
    }

    public void lockInterruptibly() throws InterruptedException { lockBefore(Deadline.FOREVER); }
    public boolean tryLock() { return reenter() || queue.tryTake(1); }
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException { return lockBefore(Deadline.after(time, unit)); }
    public void unlock() { release(1); }
    public Condition newCondition() { return new LockCondition(); }
    public boolean isLocked() { return owner.get() != null; }
    public boolean isHeldByCurrentThread() { return owner.get() == Thread.currentThread(); }
    public int getHoldCount() { return isHeldByCurrentThread() ? holds : 0; }
    public final boolean isFair() { return queue.isFair(); }
    public final int getQueueLength() { return queue.threads().size(); }
    public final boolean hasQueuedThreads() { return getQueueLength() > 0; }
    public final boolean hasQueuedThread(Thread thread) { return queue.threads().contains(Objects.requireNonNull(thread)); }

    public String toString() {
        Thread holder = owner.get();
        return super.toString() + (holder == null ? "[Unlocked]" : "[Locked by thread " + holder.getName() + "]");
    }

    private boolean lockBefore(Deadline deadline) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        return reenter() || queue.take(1, deadline);
    }

    private boolean reenter() {
        if (!isHeldByCurrentThread()) return false;
        holds++;
        return true;
    }

    private void checkHeld() {
        if (!isHeldByCurrentThread()) throw new IllegalMonitorStateException();
    }

    private void release(int count) {
        checkHeld();
        holds -= count;
        if (holds > 0) return;
        queue.holder = null;
        owner.set(null);
        queue.wakeFirst();
    }

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        volatile boolean signalled;
    }

    private final class LockCondition implements Condition {
        /** Guarded by the lock. */
        private final Deque<Waiter> waiters = new LinkedList<>();

        public void await() throws InterruptedException { awaitBefore(Deadline.FOREVER); }
        public boolean await(long time, TimeUnit unit) throws InterruptedException { return awaitBefore(Deadline.after(time, unit)); }
        public void awaitUninterruptibly() { awaitSignal(Deadline.FOREVER, false); }

        public long awaitNanos(long nanos) throws InterruptedException {
            Deadline deadline = Deadline.after(nanos);
            awaitBefore(deadline);
            return deadline.nanosLeft();
        }

        private boolean awaitBefore(Deadline deadline) throws InterruptedException {
            if (Thread.interrupted()) throw new InterruptedException();
            if (awaitSignal(deadline, true)) return true;
            if (Thread.interrupted()) throw new InterruptedException();
            return false;
        }

        /** Leaves the interrupt flag set if an interrupt came. */
        private boolean awaitSignal(Deadline deadline, boolean interruptible) {
            checkHeld();
            Waiter waiter = new Waiter();
            waiters.add(waiter);
            int held = holds;
            release(held);
            boolean interrupted = false;
            while (!waiter.signalled && !deadline.hasPassed() && !(interrupted && interruptible)) {
                deadline.park(this);
                interrupted |= Thread.interrupted();
            }
            queue.takeUninterruptibly(held);
            if (interrupted) waiter.thread.interrupt();
            if (!waiter.signalled) waiters.remove(waiter);
            return waiter.signalled;
        }

        public void signal() {
            checkHeld();
            Waiter first = waiters.poll();
            if (first == null) return;
            first.signalled = true;
            LockSupport.unpark(first.thread);
        }

        public void signalAll() {
            do signal(); while (!waiters.isEmpty());
        }
    }
}
