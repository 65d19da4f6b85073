package java.util.stream;

import java.util.List;

/** Only those that Collectors makes. */
public interface Collector<T, A, R> {
    /** Not of the API. */
    R gather(List<? extends T> elements);
}
