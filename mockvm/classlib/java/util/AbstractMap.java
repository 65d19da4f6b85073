package java.util;

public abstract class AbstractMap<K, V> implements Map<K, V> {
    public static class SimpleImmutableEntry<K, V> implements Entry<K, V> {
        private final K key;
        V value;

        public SimpleImmutableEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public V setValue(V update) { throw new UnsupportedOperationException(); }
        public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        public String toString() { return key + "=" + value; }

        public boolean equals(Object other) {
            return other instanceof Entry<?, ?> e && Objects.equals(key, e.getKey()) && Objects.equals(value, e.getValue());
        }
    }

    public static class SimpleEntry<K, V> extends SimpleImmutableEntry<K, V> {
        public SimpleEntry(K key, V value) { super(key, value); }

        public V setValue(V update) {
            V old = value;
            value = update;
            return old;
        }
    }

    /** Iterates over one half of each entry. */
    private abstract class Halves<T> implements Iterator<T> {
        final Iterator<Entry<K, V>> entries = entrySet().iterator();

        public boolean hasNext() { return entries.hasNext(); }
        public void remove() { entries.remove(); }
    }

    protected AbstractMap() {}

    Entry<K, V> findEntry(Object key) {
        for (Entry<K, V> entry : entrySet()) {
            if (Objects.equals(key, entry.getKey())) return entry;
        }
        return null;
    }

    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return findEntry(key) != null; }
    public boolean containsValue(Object value) { return values().contains(value); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public boolean equals(Object other) { return other instanceof Map<?, ?> map && entrySet().equals(map.entrySet()); }
    public int hashCode() { return entrySet().hashCode(); }

    public V get(Object key) {
        Entry<K, V> entry = findEntry(key);
        return entry == null ? null : entry.getValue();
    }

    public V remove(Object key) {
        Entry<K, V> entry = findEntry(key);
        return entry != null && entrySet().remove(entry) ? entry.getValue() : null;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public Set<K> keySet() { return new Keys(); }

    /** Public for ConcurrentHashMap, whose key set has a class of its own in the API. */
    public class Keys extends AbstractSet<K> {
        public int size() { return AbstractMap.this.size(); }
        public boolean contains(Object key) { return containsKey(key); }

        public boolean remove(Object key) {
            boolean present = containsKey(key);
            return AbstractMap.this.remove(key) != null || present && !containsKey(key);
        }

        public Iterator<K> iterator() {
            return new Halves<K>() {
                public K next() { return entries.next().getKey(); }
            };
        }
    }

    public Collection<V> values() {
        return new AbstractCollection<V>() {
            public int size() { return AbstractMap.this.size(); }

            public Iterator<V> iterator() {
                return new Halves<V>() {
                    public V next() { return entries.next().getValue(); }
                };
            }
        };
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Entry<K, V> entry : entrySet()) text.add(entry.getKey() + "=" + entry.getValue());
        return text.toString();
    }
}
