package java.util.stream;

import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import jdk.internal.stream.IntPipeline;

public interface IntStream extends AutoCloseable {
    static IntStream range(int first, int end) { return IntPipeline.range(first, end); }
    static IntStream rangeClosed(int first, int last) { return IntPipeline.range(first, last + 1L); }

    static IntStream of(int... elements) {
        return range(0, elements.length).map(new IntUnaryOperator() {
            public int applyAsInt(int index) { return elements[index]; }
        });
    }

    Stream<Integer> boxed();
    IntStream filter(IntPredicate wanted);
    IntStream map(IntUnaryOperator function);
    <R> Stream<R> mapToObj(IntFunction<? extends R> function);
    IntStream limit(long most);
    IntStream sorted();

    void forEach(IntConsumer action);
    long count();
    int sum();
    int[] toArray();
    void close();
}
