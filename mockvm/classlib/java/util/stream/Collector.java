package java.util.stream;

/** Only those that Collectors makes. */
public interface Collector<T, A, R> {}
