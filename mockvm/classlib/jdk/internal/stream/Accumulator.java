package jdk.internal.stream;

import java.util.stream.Collector;

/** A collector of the library's: it adds each element to a container, which it then turns into the result. */
public abstract class Accumulator<T, A, R> implements Collector<T, A, R> {
    public abstract A start();
    public abstract void add(A container, T element);

    @SuppressWarnings("unchecked")
    public R finish(A container) { return (R) container; }
}
