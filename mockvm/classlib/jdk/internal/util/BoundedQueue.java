package jdk.internal.util;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The body of both LinkedBlockingQueue and ArrayBlockingQueue. */
public abstract class BoundedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    /** Tells equal elements apart, so that an iterator removes the very one that it returned. */
    static final class Cell<E> {
        final E element;

        Cell(E element) { this.element = element; }
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notEmpty = lock.newCondition();
    private final Condition notFull = lock.newCondition();
    private final Deque<Cell<E>> elements = new ArrayDeque<>();
    private final int capacity;

    protected BoundedQueue(int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException();
        this.capacity = capacity;
    }

    public int size() { return elements.size(); }
    public int remainingCapacity() { return capacity - size(); }
    public void put(E element) throws InterruptedException { offer(element, Deadline.FOREVER); }
    public E take() throws InterruptedException { return poll(Deadline.FOREVER); }
    public boolean offer(E element, long time, TimeUnit unit) throws InterruptedException { return offer(element, Deadline.after(time, unit)); }
    public E poll(long time, TimeUnit unit) throws InterruptedException { return poll(Deadline.after(time, unit)); }

    private boolean offer(E element, Deadline deadline) throws InterruptedException {
        Objects.requireNonNull(element);
        lock.lockInterruptibly();
        try {
            while (!offer(element)) {
                if (!deadline.await(notFull)) return false;
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private E poll(Deadline deadline) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (elements.isEmpty() && deadline.await(notEmpty)) continue;
            return poll();
        } finally {
            lock.unlock();
        }
    }

    public boolean offer(E element) {
        Objects.requireNonNull(element);
        lock.lock();
        try {
            if (size() == capacity) return false;
            notEmpty.signal();
            return elements.add(new Cell<>(element));
        } finally {
            lock.unlock();
        }
    }

    public E poll() {
        lock.lock();
        try {
            notFull.signal();
            return elements.isEmpty() ? null : elements.remove().element;
        } finally {
            lock.unlock();
        }
    }

    public E peek() {
        lock.lock();
        try {
            return elements.isEmpty() ? null : elements.element().element;
        } finally {
            lock.unlock();
        }
    }

    public boolean remove(Object element) {
        lock.lock();
        try {
            for (Cell<E> cell : elements) {
                if (Objects.equals(element, cell.element)) return removeCell(cell);
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    final boolean removeCell(Cell<E> cell) {
        lock.lock();
        try {
            notFull.signal();
            return elements.remove(cell);
        } finally {
            lock.unlock();
        }
    }

    public Iterator<E> iterator() {
        lock.lock();
        try {
            return new SnapshotIterator<>(elements, this);
        } finally {
            lock.unlock();
        }
    }
}
