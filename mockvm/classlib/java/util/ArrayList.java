package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

@SuppressWarnings("serial")
public class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
    private Object[] elements;
    private int size;

    public ArrayList() { this(0); }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elements = new Object[capacity];
    }

    public ArrayList(Collection<? extends E> source) {
        elements = source.toArray();
        size = elements.length;
        // The source's array may be of a narrower type.
        if (elements.getClass() != Object[].class) elements = resized(size);
    }

    public int size() { return size; }
    public Object[] toArray() { return resized(size); }
    public boolean add(E element) { return insert(size, element); }

    private Object[] resized(int capacity) {
        Object[] copy = new Object[capacity];
        System.arraycopy(elements, 0, copy, 0, size);
        return copy;
    }

    public void ensureCapacity(int capacity) {
        if (capacity > elements.length) elements = resized(Math.max(capacity, size * 2 + 8));
    }

    @SuppressWarnings("unchecked")
    public E get(int index) { return (E) elements[Objects.checkIndex(index, size)]; }

    public E set(int index, E element) {
        E old = get(index);
        elements[index] = element;
        return old;
    }

    public void add(int index, E element) { insert(index, element); }

    private boolean insert(int index, E element) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        ensureCapacity(size + 1);
        if (index < size) System.arraycopy(elements, index, elements, index + 1, size - index);
        elements[index] = element;
        size++;
        modCount++;
        return true;
    }

    public E remove(int index) {
        E old = get(index);
        System.arraycopy(elements, index + 1, elements, index, --size - index);
        elements[size] = null;
        modCount++;
        return old;
    }

    protected void removeRange(int from, int to) {
        if (from > to) throw new IndexOutOfBoundsException("From Index: " + from + " > To Index: " + to);
        System.arraycopy(elements, to, elements, from, size - to);
        for (int left = to - from; left > 0; left--) elements[--size] = null;
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        super.sort(order);
        modCount++;
    }

    public void replaceAll(UnaryOperator<E> function) {
        super.replaceAll(function);
        modCount++;
    }

    public boolean addAll(Collection<? extends E> other) { return addAll(size, other); }

    public boolean addAll(int index, Collection<? extends E> other) {
        boolean changed = super.addAll(index, other);
        modCount++;
        return changed;
    }

    public void forEach(Consumer<? super E> action) {
        int expectedModCount = modCount;
        super.forEach(action);
        // The iterator alone would miss the removal of the last element but one.
        if (modCount != expectedModCount) throw new ConcurrentModificationException();
    }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            ArrayList<E> copy = (ArrayList<E>) super.clone();
            copy.elements = resized(size);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
