package java.util;

/** The natural order, of elements that only turn out to be comparable at run time. */
final class Orders implements Comparator<Object> {
    private static final Orders NATURAL = new Orders();

    private Orders() {}

    @SuppressWarnings("unchecked")
    static <T> Comparator<T> natural() { return (Comparator<T>) NATURAL; }

    /** Null stands for the natural order wherever the API takes a comparator for a collection. */
    static <T> Comparator<? super T> orNatural(Comparator<? super T> order) { return order != null ? order : NATURAL; }

    static Comparable<?> requireComparable(Object element) { return (Comparable<?>) Objects.requireNonNull(element); }

    @SuppressWarnings("unchecked")
    public int compare(Object a, Object b) { return ((Comparable<Object>) a).compareTo(b); }
}
