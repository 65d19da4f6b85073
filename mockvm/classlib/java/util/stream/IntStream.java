package java.util.stream;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** A stream of boxes underneath. */
public interface IntStream {
    Stream<Integer> boxed();

    static IntStream range(int first, int end) { return first < end ? rangeClosed(first, end - 1) : of(); }

    static IntStream rangeClosed(int first, int last) {
        return new Ints(new Stream<Integer>() {
            public boolean feed(Predicate<? super Integer> sink) {
                for (long next = first; next <= last; next++) {
                    if (!sink.test((int) next)) return false;
                }
                return true;
            }
        });
    }

    static IntStream of(int... elements) {
        return rangeClosed(0, elements.length - 1).map(new IntUnaryOperator() {
            public int applyAsInt(int index) { return elements[index]; }
        });
    }

    default IntStream filter(IntPredicate wanted) {
        return new Ints(new Stage<Integer, Integer>(boxed()) {
            public boolean test(Integer element) { return !wanted.test(element) || sink.test(element); }
        });
    }

    default IntStream map(IntUnaryOperator function) {
        return new Ints(new Stage<Integer, Integer>(boxed()) {
            public boolean test(Integer element) { return sink.test(function.applyAsInt(element)); }
        });
    }

    default <R> Stream<R> mapToObj(IntFunction<? extends R> function) {
        return new Stage<Integer, R>(boxed()) {
            public boolean test(Integer element) { return sink.test(function.apply(element)); }
        };
    }

    default void forEach(IntConsumer action) {
        boxed().forEach(new Consumer<Integer>() {
            public void accept(Integer element) { action.accept(element); }
        });
    }

    default IntStream limit(long most) { return new Ints(boxed().limit(most)); }
    default IntStream sorted() { return new Ints(boxed().sorted()); }
    default long count() { return boxed().count(); }

    default int sum() {
        int sum = 0;
        for (int element : toArray()) sum += element;
        return sum;
    }

    default int[] toArray() {
        List<Integer> boxes = boxed().toList();
        int[] elements = new int[boxes.size()];
        for (int i = 0; i < elements.length; i++) elements[i] = boxes.get(i);
        return elements;
    }
}
