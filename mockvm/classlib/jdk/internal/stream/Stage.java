package jdk.internal.stream;

import java.util.Objects;
import java.util.function.Predicate;

/** A step of a stream: the sink of its source, and the source of the next. */
abstract class Stage<T, R> extends Pipeline<R> implements Predicate<T> {
    private final Pipeline<T> source;
    Predicate<? super R> sink;

    /** The operand is what the program gave for this step. If it is null, the source stays unused. */
    Stage(Pipeline<T> source, Object operand) {
        Objects.requireNonNull(operand);
        this.source = source.claim();
    }

    boolean feed(Predicate<? super R> next) {
        sink = next;
        return source.feed(this);
    }
}
