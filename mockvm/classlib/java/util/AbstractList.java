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

    public void clear() { removeRange(0, size()); }

    protected void removeRange(int from, int to) {
        while (to > from) remove(--to);
    }

    /** The size by which an iterator tells whether it has more. A sublist's size() can throw, and hasNext() must not. */
    int lastKnownSize() { return size(); }

    /** Past the end, most iterators say that they have more, so that their next step notices the change. */
    boolean hasMoreAt(int index) { return index != lastKnownSize(); }

    /** The count of structural changes, by which an iterator or a sublist tells that it is stale. */
    int version() { return modCount; }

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
        if (other == this) return true;
        if (!(other instanceof List<?> list)) return false;
        Iterator<?> ours = iterator();
        Iterator<?> theirs = list.iterator();
        while (ours.hasNext() && theirs.hasNext()) {
            if (!Objects.equals(ours.next(), theirs.next())) return false;
        }
        return ours.hasNext() == theirs.hasNext();
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = hash * 31 + Objects.hashCode(element);
        return hash;
    }

    @SuppressWarnings("unchecked")
    public boolean addAll(int index, Collection<? extends E> other) {
        Objects.checkIndex(index, size() + 1);
        Object[] added = other.toArray();
        for (Object element : added) add(index++, (E) element);
        return added.length > 0;
    }

    public Iterator<E> iterator() { return new Cursor(0); }
    public ListIterator<E> listIterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) { return new Cursor(Objects.checkIndex(index, size() + 1)); }

    private final class Cursor implements ListIterator<E> {
        private int upcoming;
        /** The index of the element that was returned last, or -1 if it cannot be changed. */
        private int current = -1;
        private int expectedVersion = version();

        Cursor(int start) { upcoming = start; }

        public boolean hasNext() { return hasMoreAt(upcoming); }
        public boolean hasPrevious() { return upcoming > 0; }
        public int nextIndex() { return upcoming; }
        public int previousIndex() { return upcoming - 1; }
        public E next() { return visit(upcoming, 1); }
        public E previous() { return visit(upcoming - 1, -1); }
        public void set(E element) { AbstractList.this.set(changeable(), element); }

        public void remove() {
            AbstractList.this.remove(changeable());
            goOnAt(current);
        }

        public void add(E element) {
            checkUnchanged();
            AbstractList.this.add(upcoming, element);
            goOnAt(upcoming + 1);
        }

        private E visit(int index, int step) {
            checkUnchanged();
            if (index < 0 || index >= size()) throw new NoSuchElementException();
            upcoming += step;
            return get(current = index);
        }

        private int changeable() {
            if (current < 0) throw new IllegalStateException();
            checkUnchanged();
            return current;
        }

        private void checkUnchanged() {
            if (version() != expectedVersion) throw new ConcurrentModificationException();
        }

        private void goOnAt(int index) {
            upcoming = index;
            current = -1;
            expectedVersion = version();
        }
    }

    public List<E> subList(int from, int to) { return new SubList<>(this, from, to); }
}
