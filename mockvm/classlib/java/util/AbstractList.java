package java.util;

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected int modCount;

    protected AbstractList() {}

    public E set(int index, E element) { throw new UnsupportedOperationException(); }
    public void add(int index, E element) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public void clear() {
        while (!isEmpty()) remove(size() - 1);
    }

    public int indexOf(Object element) {
        for (int i = 0; i < size(); i++) {
            if (Objects.equals(element, get(i))) return i;
        }
        return -1;
    }

    public int lastIndexOf(Object element) {
        int i = size() - 1;
        while (i >= 0 && !Objects.equals(element, get(i))) i--;
        return i;
    }

    public boolean equals(Object other) {
        if (!(other instanceof List<?> list) || list.size() != size()) return false;
        Iterator<?> theirs = list.iterator();
        for (E element : this) {
            if (!Objects.equals(element, theirs.next())) return false;
        }
        return true;
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = hash * 31 + Objects.hashCode(element);
        return hash;
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            private int index;
            private boolean removable;
            private int expectedModCount = modCount;

            public boolean hasNext() { return index != size(); }

            public E next() {
                if (modCount != expectedModCount) throw new ConcurrentModificationException();
                if (index >= size()) throw new NoSuchElementException();
                removable = true;
                return get(index++);
            }

            public void remove() {
                if (!removable) throw new IllegalStateException();
                if (modCount != expectedModCount) throw new ConcurrentModificationException();
                AbstractList.this.remove(index - 1);
                index--;
                removable = false;
                expectedModCount = modCount;
            }
        };
    }

    public List<E> subList(int from, int to) {
        Objects.checkFromIndexSize(from, to - from, size());
        List<E> whole = this;
        int outside = size() - (to - from);
        return new AbstractList<E>() {
            public int size() { return whole.size() - outside; }
            public E get(int index) { return whole.get(from + Objects.checkIndex(index, size())); }
            public E set(int index, E element) { return whole.set(from + Objects.checkIndex(index, size()), element); }
            public void add(int index, E element) { whole.add(from + Objects.checkIndex(index, size() + 1), element); }
            public E remove(int index) { return whole.remove(from + Objects.checkIndex(index, size())); }
        };
    }
}
