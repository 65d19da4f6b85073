package jdk.internal.stream;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stream of boxes underneath. */
public final class IntPipeline implements IntStream {
    private final Pipeline<Integer> boxes;

    IntPipeline(Pipeline<Integer> boxes) { this.boxes = boxes; }

    public static IntStream range(int first, long end) {
        return new IntPipeline(new Pipeline<Integer>() {
            boolean feed(Predicate<? super Integer> sink) {
                for (long next = first; next < end; next++) {
                    if (!sink.test((int) next)) return false;
                }
                return true;
            }
        });
    }

    public Stream<Integer> boxed() { return boxes.map(Function.identity()); }
    public IntStream limit(long most) { return new IntPipeline(boxes.limit(most)); }
    public IntStream sorted() { return new IntPipeline(boxes.sorted()); }
    public long count() { return boxes.count(); }
    public void close() { boxes.close(); }

    public IntStream filter(IntPredicate wanted) {
        return new IntPipeline(new Stage<Integer, Integer>(boxes, wanted) {
            public boolean test(Integer element) { return !wanted.test(element) || sink.test(element); }
        });
    }

    public IntStream map(IntUnaryOperator function) {
        return new IntPipeline(new Stage<Integer, Integer>(boxes, function) {
            public boolean test(Integer element) { return sink.test(function.applyAsInt(element)); }
        });
    }

    public <R> Stream<R> mapToObj(IntFunction<? extends R> function) {
        return new Stage<Integer, R>(boxes, function) {
            public boolean test(Integer element) { return sink.test(function.apply(element)); }
        };
    }

    public void forEach(IntConsumer action) {
        Objects.requireNonNull(action);
        boxes.forEach(new Consumer<Integer>() {
            public void accept(Integer element) { action.accept(element); }
        });
    }

    public int sum() {
        int sum = 0;
        for (int element : toArray()) sum += element;
        return sum;
    }

    public int[] toArray() {
        List<Integer> all = boxes.toList();
        int[] elements = new int[all.size()];
        for (int i = 0; i < elements.length; i++) elements[i] = all.get(i);
        return elements;
    }
}
