package java.util.function;

import java.util.Objects;

public interface Predicate<T> {
    boolean test(T value);

    default Predicate<T> negate() {
        return new Predicate<T>() {
            public boolean test(T value) { return !Predicate.this.test(value); }
        };
    }

    default Predicate<T> and(Predicate<? super T> other) {
        Objects.requireNonNull(other);
        return new Predicate<T>() {
            public boolean test(T value) { return Predicate.this.test(value) && other.test(value); }
        };
    }

    default Predicate<T> or(Predicate<? super T> other) { return negate().and(other.negate()).negate(); }

    @SuppressWarnings("unchecked")
    static <T> Predicate<T> not(Predicate<? super T> opposite) { return (Predicate<T>) opposite.negate(); }
}
