package java.util;

import java.io.Serializable;

/** Has the API's behaviour, but a sorted list in place of a tree. */
@SuppressWarnings("serial")
public class TreeMap<K, V> extends FailFastMap<K, V> implements SortedMap<K, V>, Cloneable, Serializable {
    private ArrayList<Entry<K, V>> entries = new ArrayList<>();
    /** Null for the natural order. */
    private final Comparator<? super K> comparator;
    private final Comparator<? super K> order;

    public TreeMap() { this((Comparator<K>) null); }

    public TreeMap(Comparator<? super K> comparator) {
        this.comparator = comparator;
        order = Orders.<K>orNatural(comparator);
    }

    public TreeMap(Map<? extends K, ? extends V> source) {
        this();
        putAll(source);
    }

    /** How many keys come before this one, or up to and including it. */
    private int rank(K key, boolean including) {
        int low = 0;
        int high = entries.size();
        while (low < high) {
            int middle = low + high >>> 1;
            if (order.compare(key, entries.get(middle).getKey()) >= (including ? 0 : 1)) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    private K keyAt(int index) { return index >= 0 && index < entries.size() ? entries.get(index).getKey() : null; }
    private Entry<K, V> entryAt(int index) { return index >= 0 && index < entries.size() ? new SimpleImmutableEntry<>(entries.get(index)) : null; }

    @SuppressWarnings("unchecked")
    Entry<K, V> findEntry(Object key) {
        if (comparator() == null) Orders.requireComparable(key);
        int index = rank((K) key, false);
        return index < entries.size() && order.compare((K) key, keyAt(index)) == 0 ? entries.get(index) : null;
    }

    public V put(K key, V value) {
        // The first key must be comparable too.
        if (entries.isEmpty()) order.compare(key, key);
        Entry<K, V> entry = findEntry(key);
        if (entry != null) return entry.setValue(value);
        entries.add(rank(key, false), new SimpleEntry<>(key, value));
        return null;
    }

    @SuppressWarnings("unchecked")
    public V remove(Object key) { return containsKey(key) ? entries.remove(rank((K) key, false)).getValue() : null; }

    public Comparator<? super K> comparator() { return comparator; }
    int version() { return entries.version(); }
    public int size() { return entries.size(); }
    public void clear() { entries.clear(); }
    public K firstKey() { return entries.getFirst().getKey(); }
    public K lastKey() { return entries.getLast().getKey(); }
    public K floorKey(K key) { return keyAt(rank(key, true) - 1); }
    public K ceilingKey(K key) { return keyAt(rank(key, false)); }
    public Entry<K, V> firstEntry() { return entryAt(0); }
    public Entry<K, V> lastEntry() { return entryAt(size() - 1); }
    public Entry<K, V> floorEntry(K key) { return entryAt(rank(key, true) - 1); }
    public Entry<K, V> ceilingEntry(K key) { return entryAt(rank(key, false)); }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return entries.size(); }
            public Iterator<Entry<K, V>> iterator() { return new Lookahead<>(entries.iterator()); }
            public void clear() { entries.clear(); }
            public boolean contains(Object other) { return other instanceof Entry<?, ?> e && hasValue(findEntry(e.getKey()), e.getValue()); }
            public boolean remove(Object other) { return other instanceof Entry<?, ?> e && TreeMap.this.remove(e.getKey(), e.getValue()); }
        };
    }

    private static boolean hasValue(Entry<?, ?> entry, Object value) { return entry != null && Objects.equals(entry.getValue(), value); }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            TreeMap<K, V> copy = (TreeMap<K, V>) super.clone();
            copy.entries = new ArrayList<>();
            for (Entry<K, V> entry : entries) copy.entries.add(new SimpleEntry<>(entry.getKey(), entry.getValue()));
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
