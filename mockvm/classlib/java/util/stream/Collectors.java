package java.util.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import jdk.internal.stream.ListCollector;

public final class Collectors {
    private Collectors() {}

    public static <T> Collector<T, ?, List<T>> toList() {
        return new ListCollector<T, List<T>>() {
            public List<T> gather(List<? extends T> elements) { return new ArrayList<>(elements); }
        };
    }

    public static <T> Collector<T, ?, Set<T>> toSet() {
        return new ListCollector<T, Set<T>>() {
            public Set<T> gather(List<? extends T> elements) { return new HashSet<>(elements); }
        };
    }

    public static Collector<CharSequence, ?, String> joining() { return joining(""); }
    public static Collector<CharSequence, ?, String> joining(CharSequence joint) { return joining(joint, "", ""); }

    public static Collector<CharSequence, ?, String> joining(CharSequence joint, CharSequence start, CharSequence end) {
        return new ListCollector<CharSequence, String>() {
            public String gather(List<? extends CharSequence> elements) { return start.toString() + String.join(joint, elements) + end.toString(); }
        };
    }

    public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<? super T, ? extends K> key) {
        return new ListCollector<T, Map<K, List<T>>>() {
            public Map<K, List<T>> gather(List<? extends T> elements) {
                Map<K, List<T>> groups = new HashMap<>();
                for (T element : elements) {
                    K name = Objects.requireNonNull(key.apply(element));
                    groups.putIfAbsent(name, new ArrayList<>());
                    groups.get(name).add(element);
                }
                return groups;
            }
        };
    }
}
