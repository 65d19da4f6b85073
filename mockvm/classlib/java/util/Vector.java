package java.util;

import jdk.internal.util.SynchronizedList;

public class Vector<E> extends SynchronizedList<E> {
    public Vector() { this(0); }
    public Vector(int capacity) { super(new ArrayList<>(capacity)); }
    public Vector(Collection<? extends E> source) { super(new ArrayList<>(source)); }

    private int checked(int index, int limit) {
        if (index < 0 || index >= limit) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + index);
        return index;
    }

    public synchronized E get(int index) { return super.get(checked(index, size())); }
    public synchronized E set(int index, E element) { return super.set(checked(index, size()), element); }
    public synchronized E remove(int index) { return super.remove(checked(index, size())); }
    public synchronized void add(int index, E element) { super.add(checked(index, size() + 1), element); }
    public synchronized boolean addAll(int index, Collection<? extends E> other) { return super.addAll(checked(index, size() + 1), other); }
    public void addElement(E element) { add(element); }
    public boolean removeElement(Object element) { return remove(element); }
    public E elementAt(int index) { return get(index); }
    public synchronized E firstElement() { return getFirst(); }
    public synchronized E lastElement() { return getLast(); }
}
