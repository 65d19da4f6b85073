package java.util;

import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public interface Comparator<T> {
    int compare(T a, T b);

    default Comparator<T> reversed() {
        return new Comparator<T>() {
            public int compare(T a, T b) { return Comparator.this.compare(b, a); }
        };
    }

    default Comparator<T> thenComparing(Comparator<? super T> next) {
        Objects.requireNonNull(next);
        return new Comparator<T>() {
            public int compare(T a, T b) {
                int first = Comparator.this.compare(a, b);
                return first != 0 ? first : next.compare(a, b);
            }
        };
    }

    default <U extends Comparable<? super U>> Comparator<T> thenComparing(Function<? super T, ? extends U> key) {
        return thenComparing(Comparator.<T, U>comparing(key));
    }

    default Comparator<T> thenComparingInt(ToIntFunction<? super T> key) { return thenComparing(Comparator.<T>comparingInt(key)); }

    static <T extends Comparable<? super T>> Comparator<T> naturalOrder() { return Orders.natural(); }
    static <T extends Comparable<? super T>> Comparator<T> reverseOrder() { return Orders.<T>natural().reversed(); }

    static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<? super T, ? extends U> key) {
        Objects.requireNonNull(key);
        return new Comparator<T>() {
            public int compare(T a, T b) { return key.apply(a).compareTo(key.apply(b)); }
        };
    }

    static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
        Objects.requireNonNull(key);
        return new Comparator<T>() {
            public int compare(T a, T b) { return Integer.compare(key.applyAsInt(a), key.applyAsInt(b)); }
        };
    }

    static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
        Objects.requireNonNull(key);
        return new Comparator<T>() {
            public int compare(T a, T b) { return Long.compare(key.applyAsLong(a), key.applyAsLong(b)); }
        };
    }
}
