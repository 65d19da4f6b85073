package java.util;

import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import jdk.internal.util.ReadOnlyList;
import jdk.internal.util.ReadOnlyMap;
import jdk.internal.util.ReadOnlySet;
import jdk.internal.util.SynchronizedList;
import jdk.internal.util.SynchronizedMap;
import jdk.internal.util.SynchronizedSet;

public class Collections {
    private Collections() {}

    public static <T> List<T> emptyList() { return new Copies<>(0, null); }
    public static <T> Set<T> emptySet() { return fixedSet(emptyList()); }
    public static <K, V> Map<K, V> emptyMap() { return new EmptyMap<>(); }
    public static <T> Set<T> singleton(T element) { return fixedSet(singletonList(element)); }

    public static <T> List<T> singletonList(T element) {
        return new Copies<T>(1, element) {
            public void sort(Comparator<? super T> order) {}
            public void replaceAll(UnaryOperator<T> function) { throw new UnsupportedOperationException(); }
            public boolean removeIf(Predicate<? super T> unwanted) { throw new UnsupportedOperationException(); }
        };
    }

    public static <T> Comparator<T> reverseOrder() { return Orders.<T>natural().reversed(); }
    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }

    public static <T> List<T> synchronizedList(List<T> list) { return new SynchronizedList<>(list, null); }
    public static <T> Set<T> synchronizedSet(Set<T> set) { return new SynchronizedSet<>(set, null); }
    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new SynchronizedMap<>(map); }

    @SuppressWarnings("unchecked")
    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new ReadOnlyList<>((List<T>) list); }

    @SuppressWarnings("unchecked")
    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new ReadOnlySet<>((Set<T>) set); }

    @SuppressWarnings("unchecked")
    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) { return new ReadOnlyMap<>((Map<K, V>) map); }

    public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> all) { return extreme(all, null, 1); }
    public static <T extends Object & Comparable<? super T>> T min(Collection<? extends T> all) { return extreme(all, null, -1); }
    public static <T> T max(Collection<? extends T> all, Comparator<? super T> order) { return extreme(all, order, 1); }
    public static <T> T min(Collection<? extends T> all, Comparator<? super T> order) { return extreme(all, order, -1); }

    private static <T> T extreme(Collection<? extends T> all, Comparator<? super T> order, int sign) {
        Iterator<? extends T> each = all.iterator();
        T best = each.next();
        while (each.hasNext()) {
            T element = each.next();
            if (Integer.signum(Orders.<T>orNatural(order).compare(element, best)) == sign) best = element;
        }
        return best;
    }

    @SafeVarargs
    public static <T> boolean addAll(Collection<? super T> target, T... elements) {
        boolean changed = false;
        for (T element : elements) changed |= target.add(element);
        return changed;
    }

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

    public static <T> Enumeration<T> enumeration(Collection<T> all) {
        Iterator<T> each = all.iterator();
        return new Enumeration<T>() {
            public boolean hasMoreElements() { return each.hasNext(); }
            public T nextElement() { return each.next(); }
        };
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new Copies<>(count, element);
    }

    /** Unlike an unmodifiable view, it lets a change pass that has no effect, such as sorting. */
    private static class Copies<T> extends AbstractList<T> implements RandomAccess {
        private final int count;
        private final T element;

        Copies(int count, T element) {
            this.count = count;
            this.element = element;
        }

        public int size() { return count; }

        public T get(int index) {
            Objects.checkIndex(index, count);
            return element;
        }
    }

    private static <T> Set<T> fixedSet(List<T> elements) {
        return new AbstractSet<T>() {
            public int size() { return elements.size(); }
            public Iterator<T> iterator() { return elements.iterator(); }
            public boolean removeIf(Predicate<? super T> unwanted) { return elements.removeIf(unwanted); }
        };
    }

    /** It too lets the everyday changes pass that have no effect. */
    private static final class EmptyMap<K, V> extends ReadOnlyMap<K, V> {
        EmptyMap() { super(new HashMap<>()); }

        public V remove(Object key) { return null; }
        public void clear() {}
        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { Objects.requireNonNull(function); }
        public Set<K> keySet() { return emptySet(); }
        public Collection<V> values() { return emptySet(); }
        public Set<Entry<K, V>> entrySet() { return emptySet(); }

        public void putAll(Map<? extends K, ? extends V> other) {
            if (!other.isEmpty()) super.putAll(other);
        }
    }
}
