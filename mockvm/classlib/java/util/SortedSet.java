package java.util;

public interface SortedSet<E> extends Set<E>, SequencedCollection<E> {
    Comparator<? super E> comparator();
    E first();
    E last();

    default E getFirst() { return first(); }
    default E getLast() { return last(); }
    default E removeFirst() { return removed(first()); }
    default E removeLast() { return removed(last()); }
    default void addFirst(E element) { throw new UnsupportedOperationException(); }
    default void addLast(E element) { throw new UnsupportedOperationException(); }

    private E removed(E element) {
        remove(element);
        return element;
    }
}
