package java.util;

/** What the factories List.of, Set.of and Map.of return. */
@SuppressWarnings("unchecked")
final class Immutable {
    private Immutable() {}

    static <E> List<E> list(Object... elements) {
        List<E> list = new ArrayList<>(elements.length);
        for (Object element : elements) list.add((E) Objects.requireNonNull(element));
        return Collections.unmodifiableList(list);
    }

    static <E> Set<E> set(Object... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (Object element : elements) {
            if (!set.add((E) Objects.requireNonNull(element))) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return Collections.unmodifiableSet(set);
    }

    static <K, V> Map<K, V> map(Object... pairs) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (map.put((K) Objects.requireNonNull(pairs[i]), (V) Objects.requireNonNull(pairs[i + 1])) != null) {
                throw new IllegalArgumentException("duplicate key: " + pairs[i]);
            }
        }
        return Collections.unmodifiableMap(map);
    }
}
