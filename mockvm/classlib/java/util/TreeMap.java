package java.util;

/** Has the API's behaviour, but a sorted list in place of a tree. */
public class TreeMap<K, V> extends AbstractMap<K, V> implements SortedMap<K, V> {
    private final List<Entry<K, V>> entries = new ArrayList<>();
    private final Comparator<? super K> order;

    public TreeMap() { order = Orders.natural(); }
    public TreeMap(Comparator<? super K> order) { this.order = order != null ? order : Orders.<K>natural(); }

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
    private Entry<K, V> entryAt(int index) { return index >= 0 && index < entries.size() ? new SimpleEntry<>(keyAt(index), entries.get(index).getValue()) : null; }

    @SuppressWarnings("unchecked")
    Entry<K, V> findEntry(Object key) {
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
            public Iterator<Entry<K, V>> iterator() { return entries.iterator(); }
        };
    }
}
