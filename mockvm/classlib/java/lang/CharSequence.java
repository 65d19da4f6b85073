package java.lang;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public interface CharSequence {
    int length();
    char charAt(int index);
    CharSequence subSequence(int start, int end);
    String toString();
    default boolean isEmpty() { return length() == 0; }

    default IntStream chars() {
        return IntStream.range(0, length()).map(new IntUnaryOperator() {
            public int applyAsInt(int index) { return charAt(index); }
        });
    }
}
