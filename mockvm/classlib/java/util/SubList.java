package java.util;

/** A range of another list. It refuses all use once that list has been changed by any other way. */
final class SubList<E> extends AbstractList<E> {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;
    private int expectedVersion;

    SubList(AbstractList<E> whole, int from, int to) {
        if (from < 0 || to > whole.lastKnownSize()) throw new IndexOutOfBoundsException("Range [" + from + ", " + to + ")");
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        this.whole = whole;
        offset = from;
        size = to - from;
        expectedVersion = whole instanceof SubList<E> outer ? outer.expectedVersion : version();
    }

    int version() { return whole.version(); }
    int lastKnownSize() { return size; }

    public int size() {
        if (version() != expectedVersion) throw new ConcurrentModificationException();
        return size;
    }

    public E get(int index) { return whole.get(placeOf(index, size)); }
    public E set(int index, E element) { return whole.set(placeOf(index, size), element); }
    public Iterator<E> iterator() { return listIterator(0); }

    public void add(int index, E element) {
        whole.add(placeOf(index, size + 1), element);
        resize(1);
    }

    public E remove(int index) {
        E removed = whole.remove(placeOf(index, size));
        resize(-1);
        return removed;
    }

    protected void removeRange(int from, int to) {
        whole.removeRange(offset + from, offset + to);
        resize(from - to);
    }

    private int placeOf(int index, int limit) {
        Objects.checkIndex(index, limit);
        size();
        return offset + index;
    }

    private void resize(int change) {
        size += change;
        expectedVersion = version();
    }
}
