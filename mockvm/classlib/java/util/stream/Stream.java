package java.util.stream;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

public interface Stream<T> extends AutoCloseable {
    @SafeVarargs
    @SuppressWarnings("varargs")
    static <T> Stream<T> of(T... elements) { return Arrays.stream(elements); }
    static <T> Stream<T> of(T element) { return Collections.singletonList(element).stream(); }

    Stream<T> filter(Predicate<? super T> wanted);
    <R> Stream<R> map(Function<? super T, ? extends R> function);
    <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function);
    IntStream mapToInt(ToIntFunction<? super T> function);
    Stream<T> distinct();
    Stream<T> limit(long most);
    Stream<T> sorted();
    Stream<T> sorted(Comparator<? super T> order);

    void forEach(Consumer<? super T> action);
    <R, A> R collect(Collector<? super T, A, R> collector);
    List<T> toList();
    long count();
    Optional<T> min(Comparator<? super T> order);
    Optional<T> max(Comparator<? super T> order);
    boolean anyMatch(Predicate<? super T> wanted);
    boolean noneMatch(Predicate<? super T> wanted);
    boolean allMatch(Predicate<? super T> wanted);
    Optional<T> findFirst();
    Optional<T> findAny();
    T reduce(T start, BinaryOperator<T> function);
    void close();
}
