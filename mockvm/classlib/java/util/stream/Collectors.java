package java.util.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import jdk.internal.stream.Accumulator;

public final class Collectors {
    private Collectors() {}

    public static <T> Collector<T, ?, List<T>> toList() {
        return new Accumulator<T, List<T>, List<T>>() {
            public List<T> start() { return new ArrayList<>(); }
            public void add(List<T> list, T element) { list.add(element); }
        };
    }

    public static <T> Collector<T, ?, Set<T>> toSet() {
        return new Accumulator<T, Set<T>, Set<T>>() {
            public Set<T> start() { return new HashSet<>(); }
            public void add(Set<T> set, T element) { set.add(element); }
        };
    }

    public static Collector<CharSequence, ?, String> joining() { return joining(""); }
    public static Collector<CharSequence, ?, String> joining(CharSequence joint) { return joining(joint, "", ""); }

    public static Collector<CharSequence, ?, String> joining(CharSequence joint, CharSequence prefix, CharSequence suffix) {
        return new Accumulator<CharSequence, StringJoiner, String>() {
            public StringJoiner start() { return new StringJoiner(joint, prefix, suffix); }
            public void add(StringJoiner text, CharSequence part) { text.add(part); }
            public String finish(StringJoiner text) { return text.toString(); }
        };
    }

    public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<? super T, ? extends K> key) {
        return new Accumulator<T, Map<K, List<T>>, Map<K, List<T>>>() {
            public Map<K, List<T>> start() { return new HashMap<>(); }

            public void add(Map<K, List<T>> groups, T element) {
                K name = Objects.requireNonNull(key.apply(element));
                groups.putIfAbsent(name, new ArrayList<>());
                groups.get(name).add(element);
            }
        };
    }
}
