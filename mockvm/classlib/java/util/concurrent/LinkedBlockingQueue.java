package java.util.concurrent;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import jdk.internal.util.Deadline;
import jdk.internal.util.SnapshotIterator;

public class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notEmpty = lock.newCondition();
    private final Condition notFull = lock.newCondition();
    private final Deque<E> elements = new ArrayDeque<>();
    private final int capacity;

    public LinkedBlockingQueue() { this(Integer.MAX_VALUE); }

    public LinkedBlockingQueue(int capacity) {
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
            return elements.add(element);
        } finally {
            lock.unlock();
        }
    }

    public E poll() {
        lock.lock();
        try {
            notFull.signal();
            return elements.poll();
        } finally {
            lock.unlock();
        }
    }

    public E peek() {
        lock.lock();
        try {
            return elements.peek();
        } finally {
            lock.unlock();
        }
    }

    public boolean remove(Object element) {
        lock.lock();
        try {
            notFull.signal();
            return elements.remove(element);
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
