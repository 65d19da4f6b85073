package java.util;

import jdk.internal.util.SynchronizedList;
import jdk.internal.util.SynchronizedMap;
import jdk.internal.util.SynchronizedSet;

public class Collections {
    private Collections() {}

    public static <T> List<T> emptyList() { return List.of(); }
    public static <T> Set<T> emptySet() { return Set.of(); }
    public static <K, V> Map<K, V> emptyMap() { return Map.of(); }
    public static <T> List<T> singletonList(T element) { return nCopies(1, element); }
    public static <T> Set<T> singleton(T element) { return unmodifiableSet(new HashSet<>(singletonList(element))); }
    public static <T> Comparator<T> reverseOrder() { return Orders.<T>natural().reversed(); }
    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T> List<T> synchronizedList(List<T> list) { return new SynchronizedList<>(list); }
    public static <T> Set<T> synchronizedSet(Set<T> set) { return new SynchronizedSet<>(set); }
    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new SynchronizedMap<>(map, true); }
    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> all) { return max(all, Orders.<T>natural()); }
    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> all) { return min(all, Orders.<T>natural()); }
    public static <T> T min(Collection<? extends T> all, Comparator<? super T> order) { return max(all, order.reversed()); }

    public static <T> T max(Collection<? extends T> all, Comparator<? super T> order) {
        T best = all.iterator().next();
        for (T element : all) {
            if (order.compare(element, best) > 0) best = element;
        }
        return best;
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> boolean addAll(Collection<? super T> target, T... elements) { return target.addAll(Arrays.asList(elements)); }

    public static <T> void swap(List<T> list, int i, int j) { list.set(i, list.set(j, list.get(i))); }

    public static void reverse(List<?> list) {
        for (int i = 0; i < list.size() / 2; i++) swap(list, i, list.size() - 1 - i);
    }

    public static int frequency(Collection<?> all, Object wanted) {
        int count = 0;
        for (Object element : all) count += Objects.equals(wanted, element) ? 1 : 0;
        return count;
    }

    public static void shuffle(List<?> list) { shuffle(list, new Random()); }

    public static void shuffle(List<?> list, Random random) {
        for (int last = list.size() - 1; last > 0; last--) swap(list, last, random.nextInt(last + 1));
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new AbstractList<T>() {
            public int size() { return count; }

            public T get(int index) {
                Objects.checkIndex(index, count);
                return element;
            }
        };
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) {
        return new AbstractList<T>() {
            public int size() { return list.size(); }
            public T get(int index) { return list.get(index); }
        };
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new ReadOnlySet<>(set); }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new AbstractMap<K, V>() {
            public boolean containsKey(Object key) { return map.containsKey(key); }
            public V get(Object key) { return map.get(key); }
            public V remove(Object key) { throw new UnsupportedOperationException(); }

            @SuppressWarnings("unchecked")
            public Set<Entry<K, V>> entrySet() {
                return new ReadOnlySet<Entry<K, V>>(((Map<K, V>) map).entrySet()) {
                    Entry<K, V> guard(Entry<K, V> entry) { return new SimpleImmutableEntry<>(entry.getKey(), entry.getValue()); }
                };
            }
        };
    }

    private static class ReadOnlySet<T> extends AbstractSet<T> {
        private final Set<? extends T> set;

        ReadOnlySet(Set<? extends T> set) { this.set = set; }

        T guard(T element) { return element; }
        public int size() { return set.size(); }
        public boolean contains(Object element) { return set.contains(element); }

        public Iterator<T> iterator() {
            Iterator<? extends T> each = set.iterator();
            return new Iterator<T>() {
                public boolean hasNext() { return each.hasNext(); }
                public T next() { return guard(each.next()); }
            };
        }
    }
}
