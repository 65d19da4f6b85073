package java.util.stream;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Lazy and sequential. A source pushes its elements through the stages, until one wants no more. */
public interface Stream<T> {
    /** Not of the API. False if the sink has ended it, by being false. */
    boolean feed(Predicate<? super T> sink);

    @SafeVarargs
    @SuppressWarnings("varargs")
    static <T> Stream<T> of(T... elements) { return Arrays.stream(elements); }
    static <T> Stream<T> of(T element) { return Collections.singletonList(element).stream(); }

    default Stream<T> filter(Predicate<? super T> wanted) {
        return new Stage<T, T>(this) {
            public boolean test(T element) { return !wanted.test(element) || sink.test(element); }
        };
    }

    default <R> Stream<R> map(Function<? super T, ? extends R> function) {
        return new Stage<T, R>(this) {
            public boolean test(T element) { return sink.test(function.apply(element)); }
        };
    }

    default <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function) {
        return new Stage<T, R>(this) {
            public boolean test(T element) {
                Stream<? extends R> part = function.apply(element);
                return part == null || part.feed(sink);
            }
        };
    }

    default IntStream mapToInt(ToIntFunction<? super T> function) {
        return new Ints(new Stage<T, Integer>(this) {
            public boolean test(T element) { return sink.test(function.applyAsInt(element)); }
        });
    }

    default Stream<T> distinct() {
        Set<T> seen = new HashSet<>();
        return new Stage<T, T>(this) {
            public boolean test(T element) { return !seen.add(element) || sink.test(element); }
        };
    }

    default Stream<T> limit(long most) {
        if (most < 0) throw new IllegalArgumentException(Long.toString(most));
        return new Stage<T, T>(this) {
            long left = most;
            boolean wanted = true;

            public boolean test(T element) { return (wanted = sink.test(element)) && --left > 0; }
            public boolean feed(Predicate<? super T> next) { return most == 0 || super.feed(next) || wanted; }
        };
    }

    default Stream<T> sorted() { return sorted(null); }

    default Stream<T> sorted(Comparator<? super T> order) {
        return new Stream<T>() {
            public boolean feed(Predicate<? super T> sink) {
                List<T> all = Stage.drain(Stream.this);
                all.sort(order);
                return all.stream().feed(sink);
            }
        };
    }

    default void forEach(Consumer<? super T> action) {
        feed(new Predicate<T>() {
            public boolean test(T element) {
                action.accept(element);
                return true;
            }
        });
    }

    default <R, A> R collect(Collector<? super T, A, R> collector) {
        return collector.gather(Stage.drain(this));
    }

    default List<T> toList() { return Collections.unmodifiableList(Stage.drain(this)); }
    default long count() { return toList().size(); }
    default Optional<T> min(Comparator<? super T> order) { return sorted(order).findFirst(); }
    default Optional<T> max(Comparator<? super T> order) { return min(order.reversed()); }
    default boolean anyMatch(Predicate<? super T> wanted) { return !allMatch(wanted.negate()); }
    default boolean noneMatch(Predicate<? super T> wanted) { return !anyMatch(wanted); }
    default boolean allMatch(Predicate<? super T> wanted) { return feed(wanted); }

    default Optional<T> findFirst() {
        List<T> first = limit(1).toList();
        return first.isEmpty() ? Optional.empty() : Optional.of(first.get(0));
    }

    default T reduce(T start, BinaryOperator<T> function) {
        T result = start;
        for (T element : toList()) result = function.apply(result, element);
        return result;
    }
}
