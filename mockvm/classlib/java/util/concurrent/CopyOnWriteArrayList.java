package java.util.concurrent;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import jdk.internal.util.ReadOnlyList;
import jdk.internal.vm.Lacking;

/** Readers see a list that never changes. A writer changes a copy, and puts that in its place. */
@SuppressWarnings("serial")
public class CopyOnWriteArrayList<E> extends ReadOnlyList<E> implements RandomAccess, Cloneable, Serializable {
    private Object lock = new Object();

    public CopyOnWriteArrayList() { super(new ArrayList<>()); }
    public CopyOnWriteArrayList(Collection<? extends E> source) { super(new ArrayList<>(source)); }

    private <R> R publish(List<E> copy, R result) {
        content = copy;
        return result;
    }

    private static int checked(int index, List<?> list) {
        if (index < 0 || index >= list.size()) throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + list.size());
        return index;
    }

    public E get(int index) {
        List<E> snapshot = list();
        return snapshot.get(checked(index, snapshot));
    }

    public E getFirst() { return list().getFirst(); }
    public E getLast() { return list().getLast(); }
    public E removeFirst() { synchronized (lock) { return super.removeFirst(); } }
    public E removeLast() { synchronized (lock) { return super.removeLast(); } }
    public boolean add(E element) { return addAll(Collections.singletonList(element)); }
    public boolean addIfAbsent(E element) { synchronized (lock) { return !contains(element) && add(element); } }
    public void clear() { synchronized (lock) { content = new ArrayList<>(); } }
    public List<E> subList(int from, int to) { throw Lacking.feature("CopyOnWriteArrayList.subList"); }

    public boolean addAll(Collection<? extends E> other) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.addAll(other));
        }
    }

    public boolean remove(Object element) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.remove(element));
        }
    }

    public boolean removeAll(Collection<?> other) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.removeAll(other));
        }
    }

    public boolean retainAll(Collection<?> other) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.retainAll(other));
        }
    }

    public boolean removeIf(Predicate<? super E> unwanted) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.removeIf(unwanted));
        }
    }

    public E set(int index, E element) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.set(checked(index, copy), element));
        }
    }

    public void add(int index, E element) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            copy.add(index, element);
            publish(copy, null);
        }
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.addAll(index, other));
        }
    }

    public E remove(int index) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            return publish(copy, copy.remove(checked(index, copy)));
        }
    }

    public void replaceAll(UnaryOperator<E> function) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            copy.replaceAll(function);
            publish(copy, null);
        }
    }

    public void sort(Comparator<? super E> order) {
        synchronized (lock) {
            List<E> copy = new ArrayList<>(content);
            copy.sort(order);
            publish(copy, null);
        }
    }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            CopyOnWriteArrayList<E> copy = (CopyOnWriteArrayList<E>) super.clone();
            copy.lock = new Object();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
