package jdk.internal.util;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Parked threads in line for a resource, under locks, latches and semaphores. It takes no monitor and
 * never spins on another thread, so neither pinning nor a suspended thread can jam it.
 */
public abstract class WaitQueue {
    /** The inherited reference is the next place in line. */
    @SuppressWarnings("serial")
    private static final class Place extends AtomicReference<Place> {
        /** Null once the thread has left the line. */
        volatile Thread thread;
    }

    /** Of a resource that has one, for the VM's report of a deadlock. */
    public Thread holder;

    private final boolean fair;
    private final boolean shared;
    // Both are hints: any place at or before the true one leads there.
    private volatile Place lastLeft = new Place();
    private volatile Place tail = lastLeft;

    protected WaitQueue(boolean fair, boolean shared) {
        this.fair = fair;
        this.shared = shared;
    }

    public abstract boolean tryTake(int amount);

    public final boolean isFair() { return fair; }

    public final void takeUninterruptibly(int amount) {
        if (!tryTakeInTurn(amount)) waitInLine(amount, Deadline.FOREVER, false);
    }

    public final boolean take(int amount, Deadline deadline) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        if (tryTakeInTurn(amount) || waitInLine(amount, deadline, true)) return true;
        if (Thread.interrupted()) throw new InterruptedException();
        return false;
    }

    /** Call this after making the resource available. */
    public final void wakeFirst() {
        Place first = first();
        if (first != null) LockSupport.unpark(first.thread);
    }

    public final List<Thread> threads() {
        List<Thread> waiting = new ArrayList<>();
        for (Place place = first(); place != null; place = place.get()) {
            Thread thread = place.thread;
            if (thread != null) waiting.add(thread);
        }
        return waiting;
    }

    private boolean tryTakeInTurn(int amount) { return (!fair || first() == null) && tryTake(amount); }

    private boolean waitInLine(int amount, Deadline deadline, boolean interruptible) {
        Thread self = Thread.currentThread();
        Place place = append(self);
        boolean taken = false;
        boolean interrupted = false;
        try {
            while (!(taken = first() == place && tryTake(amount)) && !deadline.hasPassed()) {
                deadline.park(this);
                if (interruptible && self.isInterrupted()) break;
                if (!interruptible) interrupted |= Thread.interrupted();
            }
            return taken;
        } finally {
            place.thread = null;
            // A wake-up that was meant for the head of the line must not leave with this thread.
            if (shared || !taken) wakeFirst();
            if (interrupted) self.interrupt();
        }
    }

    private Place append(Thread thread) {
        Place place = new Place();
        place.thread = thread;
        Place last = tail;
        while (!last.compareAndSet(null, place)) last = last.get();
        tail = place;
        return place;
    }

    private Place first() {
        Place left = lastLeft;
        Place next;
        while ((next = left.get()) != null && next.thread == null) lastLeft = left = next;
        return next;
    }
}
