package jdk.internal.util;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;

/** A set behind a monitor. Its iterators read a snapshot. */
public class SynchronizedSet<E> extends AbstractSet<E> {
    private final Set<E> set;

    public SynchronizedSet(Set<E> set) { this.set = set; }

    public synchronized int size() { return set.size(); }
    public synchronized boolean contains(Object element) { return set.contains(element); }
    public synchronized boolean add(E element) { return set.add(element); }
    public synchronized boolean remove(Object element) { return set.remove(element); }
    public synchronized void clear() { set.clear(); }
    public synchronized Iterator<E> iterator() { return new SnapshotIterator<>(set, this); }
}
