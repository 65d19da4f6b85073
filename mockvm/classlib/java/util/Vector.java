package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

@SuppressWarnings("serial")
public class Vector<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
    private ArrayList<E> elements;

    public Vector() { this(0); }
    public Vector(int capacity) { elements = new ArrayList<>(capacity); }
    public Vector(Collection<? extends E> source) { elements = new ArrayList<>(source); }

    private int checked(int index, int limit) {
        if (index < 0 || index >= limit) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + index);
        return index;
    }

    int version() { return elements.version(); }

    public synchronized int size() { return elements.size(); }
    public synchronized E get(int index) { return elements.get(checked(index, size())); }
    public synchronized E set(int index, E element) { return elements.set(checked(index, size()), element); }
    public synchronized boolean add(E element) { return elements.add(element); }
    public synchronized void add(int index, E element) { elements.add(checked(index, size() + 1), element); }
    public synchronized boolean addAll(Collection<? extends E> other) { return elements.addAll(other); }
    public synchronized boolean addAll(int index, Collection<? extends E> other) { return elements.addAll(checked(index, size() + 1), other); }
    public synchronized boolean removeAll(Collection<?> other) { return elements.removeAll(other); }
    public synchronized boolean retainAll(Collection<?> other) { return elements.retainAll(other); }
    public synchronized boolean removeIf(Predicate<? super E> unwanted) { return elements.removeIf(unwanted); }
    public synchronized boolean contains(Object element) { return elements.contains(element); }
    public synchronized int indexOf(Object element) { return elements.indexOf(element); }
    public synchronized int lastIndexOf(Object element) { return elements.lastIndexOf(element); }
    public synchronized void sort(Comparator<? super E> order) { elements.sort(order); }
    public synchronized void replaceAll(UnaryOperator<E> function) { elements.replaceAll(function); }
    public synchronized void forEach(Consumer<? super E> action) { elements.forEach(action); }
    public synchronized void clear() { elements.clear(); }
    public synchronized Object[] toArray() { return elements.toArray(); }
    public synchronized boolean equals(Object other) { return super.equals(other); }
    public synchronized int hashCode() { return elements.hashCode(); }
    public synchronized String toString() { return super.toString(); }
    public synchronized E firstElement() { return getFirst(); }
    public synchronized E lastElement() { return getLast(); }
    protected synchronized void removeRange(int from, int to) { elements.removeRange(from, to); }

    // On a JDK, these two make iterators stale even if they remove nothing.
    public synchronized E remove(int index) {
        elements.modCount++;
        return elements.remove(checked(index, size()));
    }

    public synchronized boolean remove(Object element) {
        elements.modCount++;
        return elements.remove(element);
    }

    public void addElement(E element) { add(element); }
    public boolean removeElement(Object element) { return remove(element); }
    public void removeAllElements() { clear(); }
    public E elementAt(int index) { return get(index); }

    @SuppressWarnings("unchecked")
    public synchronized Object clone() {
        try {
            Vector<E> copy = (Vector<E>) super.clone();
            copy.elements = new ArrayList<>(elements);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
