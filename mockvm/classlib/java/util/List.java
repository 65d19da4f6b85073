package java.util;

import java.util.function.UnaryOperator;

public interface List<E> extends SequencedCollection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    E remove(int index);
    int indexOf(Object element);
    int lastIndexOf(Object element);
    List<E> subList(int from, int to);
    boolean addAll(int index, Collection<? extends E> other);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);

    default void addFirst(E element) { add(0, element); }
    default void addLast(E element) { add(element); }
    default E getFirst() { return get(present(0)); }
    default E getLast() { return get(present(size() - 1)); }
    default E removeFirst() { return remove(present(0)); }
    default E removeLast() { return remove(present(size() - 1)); }

    private int present(int index) {
        if (isEmpty()) throw new NoSuchElementException();
        return index;
    }

    default void replaceAll(UnaryOperator<E> function) {
        Objects.requireNonNull(function);
        for (ListIterator<E> each = listIterator(); each.hasNext();) each.set(function.apply(each.next()));
    }

    @SuppressWarnings("unchecked")
    default void sort(Comparator<? super E> order) {
        E[] sorted = (E[]) toArray();
        Arrays.sort(sorted, order);
        ListIterator<E> each = listIterator();
        for (E element : sorted) {
            each.next();
            each.set(element);
        }
    }

    static <E> List<E> copyOf(Collection<? extends E> elements) { return Immutable.list(elements.toArray()); }
    static <E> List<E> of() { return Immutable.list(); }
    static <E> List<E> of(E a) { return Immutable.list(a); }
    static <E> List<E> of(E a, E b) { return Immutable.list(a, b); }
    static <E> List<E> of(E a, E b, E c) { return Immutable.list(a, b, c); }
    static <E> List<E> of(E a, E b, E c, E d) { return Immutable.list(a, b, c, d); }
    static <E> List<E> of(E a, E b, E c, E d, E e) { return Immutable.list(a, b, c, d, e); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f) { return Immutable.list(a, b, c, d, e, f); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g) { return Immutable.list(a, b, c, d, e, f, g); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return Immutable.list(a, b, c, d, e, f, g, h); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) { return Immutable.list(a, b, c, d, e, f, g, h, i); }
    static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) { return Immutable.list(a, b, c, d, e, f, g, h, i, j); }

    @SafeVarargs
    @SuppressWarnings("varargs")
    static <E> List<E> of(E... elements) { return Immutable.list((Object[]) elements); }
}
