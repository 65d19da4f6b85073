package java.util;

import jdk.internal.util.ReadOnlyList;
import jdk.internal.util.ReadOnlyMap;
import jdk.internal.util.ReadOnlySet;

/** What the factories List.of, Set.of and Map.of return. These refuse null even as a question. */
@SuppressWarnings("unchecked")
final class Immutable {
    private Immutable() {}

    private static final class Elements<E> extends ReadOnlyList<E> implements RandomAccess {
        Elements(List<E> content) { super(content); }

        public boolean contains(Object element) { return indexOf(element) >= 0; }
        public int indexOf(Object element) { return super.indexOf(Objects.requireNonNull(element)); }
        public int lastIndexOf(Object element) { return super.lastIndexOf(Objects.requireNonNull(element)); }
        public List<E> subList(int from, int to) { return new Elements<>(list().subList(from, to)); }
        public E removeFirst() { throw new UnsupportedOperationException(); }
        public E removeLast() { throw new UnsupportedOperationException(); }

        public boolean containsAll(Collection<?> other) {
            for (Object element : other) {
                if (!contains(element)) return false;
            }
            return true;
        }
    }

    @SuppressWarnings("serial")
    private static final class Table<K, V> extends HashMap<K, V> {
        Node<K, V> findEntry(Object key) { return super.findEntry(Objects.requireNonNull(key)); }
        public boolean containsValue(Object value) { return super.containsValue(Objects.requireNonNull(value)); }
    }

    static <E> List<E> list(Object... elements) {
        List<E> list = new ArrayList<>(elements.length);
        for (Object element : elements) list.add((E) Objects.requireNonNull(element));
        return new Elements<>(list);
    }

    static <E> Set<E> set(Object... elements) {
        Map<E, Object> table = new Table<>();
        for (Object element : elements) {
            if (table.put((E) element, table) != null) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return new ReadOnlySet<>(table.keySet());
    }

    static <K, V> Map<K, V> map(Object... pairs) {
        Map<K, V> table = new Table<>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (table.put((K) pairs[i], (V) Objects.requireNonNull(pairs[i + 1])) != null) {
                throw new IllegalArgumentException("duplicate key: " + pairs[i]);
            }
        }
        return new ReadOnlyMap<>(table);
    }
}
