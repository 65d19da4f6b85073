package java.util.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A step of a stream: the sink of its source, and the source of the next. */
abstract class Stage<T, R> implements Stream<R>, Predicate<T> {
    private final Stream<T> source;
    Predicate<? super R> sink;

    Stage(Stream<T> source) { this.source = source; }

    public boolean feed(Predicate<? super R> next) {
        sink = next;
        return source.feed(this);
    }

    static <T> List<T> drain(Stream<T> stream) {
        List<T> elements = new ArrayList<>();
        stream.feed(new Predicate<T>() {
            public boolean test(T element) { return elements.add(element); }
        });
        return elements;
    }
}
