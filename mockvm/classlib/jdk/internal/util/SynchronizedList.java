package jdk.internal.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.UnaryOperator;

public final class SynchronizedList<E> extends SynchronizedCollection<E> implements List<E> {
    public SynchronizedList(List<E> content, Object lock) { super(content, lock); }

    private List<E> list() { return (List<E>) content; }

    public ListIterator<E> listIterator() { return list().listIterator(); }
    public ListIterator<E> listIterator(int index) { return list().listIterator(index); }
    public List<E> subList(int from, int to) { synchronized (lock) { return new SynchronizedList<>(list().subList(from, to), lock); } }

    public boolean equals(Object other) { synchronized (lock) { return other == this || content.equals(other); } }
    public int hashCode() { synchronized (lock) { return content.hashCode(); } }
    public E get(int index) { synchronized (lock) { return list().get(index); } }
    public int indexOf(Object element) { synchronized (lock) { return list().indexOf(element); } }
    public int lastIndexOf(Object element) { synchronized (lock) { return list().lastIndexOf(element); } }
    public E set(int index, E element) { synchronized (lock) { return list().set(index, element); } }
    public void add(int index, E element) { synchronized (lock) { list().add(index, element); } }
    public boolean addAll(int index, Collection<? extends E> other) { synchronized (lock) { return list().addAll(index, other); } }
    public E remove(int index) { synchronized (lock) { return list().remove(index); } }
    public void replaceAll(UnaryOperator<E> function) { synchronized (lock) { list().replaceAll(function); } }
    public void sort(Comparator<? super E> order) { synchronized (lock) { list().sort(order); } }
}
