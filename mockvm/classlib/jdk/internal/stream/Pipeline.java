package jdk.internal.stream;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collector;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.internal.vm.Lacking;

/** A lazy, sequential stream. A source pushes its elements through the stages, until one wants no more. */
public abstract class Pipeline<T> implements Stream<T> {
    private boolean used;

    /** Gives the sink each element. False if the sink has ended that, by being false. */
    abstract boolean feed(Predicate<? super T> sink);

    public static <T> Stream<T> over(Iterable<T> elements) {
        return new Pipeline<T>() {
            boolean feed(Predicate<? super T> sink) { return feedAll(elements, sink); }
        };
    }

    private static <T> boolean feedAll(Iterable<T> elements, Predicate<? super T> sink) {
        for (T element : elements) {
            if (!sink.test(element)) return false;
        }
        return true;
    }

    /** A stream takes one step or one ending, and no second. */
    final Pipeline<T> claim() {
        if (used) throw new IllegalStateException("stream has already been operated upon or closed");
        used = true;
        return this;
    }

    public void close() { used = true; }

    private List<T> drain() {
        List<T> elements = new ArrayList<>();
        feed(new Predicate<T>() {
            public boolean test(T element) { return elements.add(element); }
        });
        return elements;
    }

    public Stream<T> filter(Predicate<? super T> wanted) {
        return new Stage<T, T>(this, wanted) {
            public boolean test(T element) { return !wanted.test(element) || sink.test(element); }
        };
    }

    public <R> Stream<R> map(Function<? super T, ? extends R> function) {
        return new Stage<T, R>(this, function) {
            public boolean test(T element) { return sink.test(function.apply(element)); }
        };
    }

    public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function) {
        return new Stage<T, R>(this, function) {
            public boolean test(T element) {
                Stream<? extends R> part = function.apply(element);
                return part == null || part.allMatch(sink);
            }
        };
    }

    public IntStream mapToInt(ToIntFunction<? super T> function) {
        return new IntPipeline(new Stage<T, Integer>(this, function) {
            public boolean test(T element) { return sink.test(function.applyAsInt(element)); }
        });
    }

    public Stream<T> distinct() {
        Set<T> seen = new HashSet<>();
        return new Stage<T, T>(this, seen) {
            public boolean test(T element) { return !seen.add(element) || sink.test(element); }
        };
    }

    public Pipeline<T> limit(long most) {
        if (most < 0) throw new IllegalArgumentException(Long.toString(most));
        return new Stage<T, T>(this, most) {
            long left = most;
            boolean wanted = true;

            public boolean test(T element) { return (wanted = sink.test(element)) && --left > 0; }
            boolean feed(Predicate<? super T> next) { return most == 0 || super.feed(next) || wanted; }
        };
    }

    public Pipeline<T> sorted() { return sortedBy(null); }
    public Stream<T> sorted(Comparator<? super T> order) { return sortedBy(Objects.requireNonNull(order)); }

    private Pipeline<T> sortedBy(Comparator<? super T> order) {
        Pipeline<T> source = claim();
        return new Pipeline<T>() {
            boolean feed(Predicate<? super T> sink) {
                List<T> all = source.drain();
                all.sort(order);
                return feedAll(all, sink);
            }
        };
    }

    public void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action);
        claim().feed(new Predicate<T>() {
            public boolean test(T element) {
                action.accept(element);
                return true;
            }
        });
    }

    @SuppressWarnings("unchecked")
    public <R, A> R collect(Collector<? super T, A, R> collector) {
        if (!(Objects.requireNonNull(collector) instanceof Accumulator)) throw Lacking.feature("collectors of a program's own");
        Accumulator<T, A, R> accumulator = (Accumulator<T, A, R>) collector;
        claim();
        A container = accumulator.start();
        feed(new Predicate<T>() {
            public boolean test(T element) {
                accumulator.add(container, element);
                return true;
            }
        });
        return accumulator.finish(container);
    }

    public List<T> toList() { return Collections.unmodifiableList(claim().drain()); }
    public long count() { return claim().drain().size(); }
    public boolean anyMatch(Predicate<? super T> wanted) { return !noneMatch(wanted); }
    public boolean noneMatch(Predicate<? super T> wanted) { return allMatch(wanted.negate()); }
    public Optional<T> findAny() { return findFirst(); }
    public Optional<T> max(Comparator<? super T> order) { return min(order.reversed()); }

    public Optional<T> min(Comparator<? super T> order) {
        Objects.requireNonNull(order);
        List<T> all = claim().drain();
        return all.isEmpty() ? Optional.empty() : Optional.of(Collections.min(all, order));
    }

    public boolean allMatch(Predicate<? super T> wanted) {
        Objects.requireNonNull(wanted);
        return claim().feed(wanted);
    }

    public Optional<T> findFirst() {
        List<T> first = limit(1).drain();
        return first.isEmpty() ? Optional.empty() : Optional.of(first.get(0));
    }

    public T reduce(T start, BinaryOperator<T> function) {
        Objects.requireNonNull(function);
        AtomicReference<T> result = new AtomicReference<>(start);
        forEach(new Consumer<T>() {
            public void accept(T element) { result.set(function.apply(result.get(), element)); }
        });
        return result.get();
    }
}
