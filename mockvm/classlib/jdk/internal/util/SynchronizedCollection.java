package jdk.internal.util;

import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A collection behind a monitor. As on a JDK, a program that iterates over it must hold the monitor itself. */
public class SynchronizedCollection<E> implements Collection<E> {
    final Collection<E> content;
    final Object lock;

    /** A view shares the lock of what it is a view of. With null, the collection is its own lock. */
    SynchronizedCollection(Collection<E> content, Object lock) {
        this.content = Objects.requireNonNull(content);
        this.lock = lock != null ? lock : this;
    }

    public Iterator<E> iterator() { return content.iterator(); }

    public int size() { synchronized (lock) { return content.size(); } }
    public boolean isEmpty() { synchronized (lock) { return content.isEmpty(); } }
    public boolean contains(Object element) { synchronized (lock) { return content.contains(element); } }
    public boolean containsAll(Collection<?> other) { synchronized (lock) { return content.containsAll(other); } }
    public Object[] toArray() { synchronized (lock) { return content.toArray(); } }
    public <T> T[] toArray(T[] into) { synchronized (lock) { return content.toArray(into); } }
    public void forEach(Consumer<? super E> action) { synchronized (lock) { content.forEach(action); } }
    public String toString() { synchronized (lock) { return content.toString(); } }
    public boolean add(E element) { synchronized (lock) { return content.add(element); } }
    public boolean addAll(Collection<? extends E> other) { synchronized (lock) { return content.addAll(other); } }
    public boolean remove(Object element) { synchronized (lock) { return content.remove(element); } }
    public boolean removeAll(Collection<?> other) { synchronized (lock) { return content.removeAll(other); } }
    public boolean retainAll(Collection<?> other) { synchronized (lock) { return content.retainAll(other); } }
    public boolean removeIf(Predicate<? super E> unwanted) { synchronized (lock) { return content.removeIf(unwanted); } }
    public void clear() { synchronized (lock) { content.clear(); } }
}
