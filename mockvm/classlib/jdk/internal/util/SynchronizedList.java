package jdk.internal.util;

import java.util.AbstractList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** A list behind a monitor. Its iterators read a snapshot. */
public class SynchronizedList<E> extends AbstractList<E> {
    private final List<E> list;

    public SynchronizedList(List<E> list) { this.list = list; }

    public synchronized int size() { return list.size(); }
    public synchronized E get(int index) { return list.get(index); }
    public synchronized E set(int index, E element) { return list.set(index, element); }
    public synchronized boolean add(E element) { return list.add(element); }
    public synchronized void add(int index, E element) { list.add(index, element); }
    public synchronized boolean addAll(Collection<? extends E> other) { return list.addAll(other); }
    public synchronized boolean addAll(int index, Collection<? extends E> other) { return list.addAll(index, other); }
    public synchronized E remove(int index) { return list.remove(index); }
    public synchronized boolean remove(Object element) { return list.remove(element); }
    public synchronized boolean removeIf(Predicate<? super E> unwanted) { return list.removeIf(unwanted); }
    public synchronized int indexOf(Object element) { return list.indexOf(element); }
    public synchronized int lastIndexOf(Object element) { return list.lastIndexOf(element); }
    public synchronized void sort(Comparator<? super E> order) { list.sort(order); }
    public synchronized void clear() { list.clear(); }
    public synchronized Iterator<E> iterator() { return new SnapshotIterator<>(list, this); }
}
