package jdk.internal.stream;

import java.util.List;
import java.util.stream.Collector;

/** A collector that is given all the elements at once. */
public abstract class ListCollector<T, R> implements Collector<T, Void, R> {
    public abstract R gather(List<? extends T> elements);
}
