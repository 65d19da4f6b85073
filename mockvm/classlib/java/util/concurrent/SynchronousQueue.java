package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import jdk.internal.util.Deadline;

@SuppressWarnings("serial")
public class SynchronousQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    /** A thread that waits for a partner. */
    private final class Party {
        final Condition met = lock.newCondition();
        /** What a giver brings or a taker gets. */
        E element;
        boolean served;
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Party> givers = new LinkedList<>();
    private final Deque<Party> takers = new LinkedList<>();

    public SynchronousQueue() {}
    /** Partners are always served in order of arrival. */
    public SynchronousQueue(boolean fair) {}

    public int size() { return 0; }
    public int remainingCapacity() { return 0; }
    public E peek() { return null; }
    public Iterator<E> iterator() { return Collections.<E>emptyList().iterator(); }
    public void clear() {}
    public boolean removeAll(Collection<?> other) { return false; }
    public boolean retainAll(Collection<?> other) { return false; }
    public boolean offer(E element) { return meetWaiting(Objects.requireNonNull(element)) != null; }
    public E poll() { return meetWaiting(null); }
    public void put(E element) throws InterruptedException { meet(Objects.requireNonNull(element), Deadline.FOREVER); }
    public E take() throws InterruptedException { return meet(null, Deadline.FOREVER); }
    public E poll(long time, TimeUnit unit) throws InterruptedException { return meet(null, Deadline.after(time, unit)); }

    public boolean offer(E element, long time, TimeUnit unit) throws InterruptedException {
        return meet(Objects.requireNonNull(element), Deadline.after(time, unit)) != null;
    }

    /** A null gift is a request. Returns the element that changed hands, or null if no partner waits. */
    private E meetWaiting(E gift) {
        lock.lock();
        try {
            Party partner = (gift == null ? givers : takers).poll();
            if (partner == null) return null;
            if (gift != null) partner.element = gift;
            partner.served = true;
            partner.met.signal();
            return partner.element;
        } finally {
            lock.unlock();
        }
    }

    private E meet(E gift, Deadline deadline) throws InterruptedException {
        Deque<Party> line = gift == null ? takers : givers;
        Party self = new Party();
        self.element = gift;
        lock.lockInterruptibly();
        try {
            E passed = meetWaiting(gift);
            if (passed != null) return passed;
            line.add(self);
            while (!self.served && deadline.await(self.met)) continue;
            return self.served ? self.element : null;
        } finally {
            if (!self.served) line.remove(self);
            lock.unlock();
        }
    }
}
