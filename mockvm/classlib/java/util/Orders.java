package java.util;

final class Orders {
    private Orders() {}

    /** The natural order of elements that only turn out to be comparable at run time. */
    static <T> Comparator<T> natural() {
        return new Comparator<T>() {
            @SuppressWarnings("unchecked")
            public int compare(T a, T b) { return ((Comparable<T>) a).compareTo(b); }
        };
    }
}
