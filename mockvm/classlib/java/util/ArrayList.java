package java.util;

public class ArrayList<E> extends AbstractList<E> {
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
    }

    public int size() { return size; }
    public Object[] toArray() { return resized(size); }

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

    public void add(int index, E element) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        ensureCapacity(size + 1);
        if (index < size) System.arraycopy(elements, index, elements, index + 1, size - index);
        elements[index] = element;
        size++;
        modCount++;
    }

    public E remove(int index) {
        E old = get(index);
        System.arraycopy(elements, index + 1, elements, index, --size - index);
        elements[size] = null;
        modCount++;
        return old;
    }
}
