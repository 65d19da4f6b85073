package java.util;

import java.io.Serializable;
import jdk.internal.util.Pair;

public abstract class AbstractMap<K, V> implements Map<K, V> {
    @SuppressWarnings("serial")
    public static class SimpleImmutableEntry<K, V> extends Pair<K, V> implements Serializable {
        public SimpleImmutableEntry(K key, V value) { super(key, value); }
        public SimpleImmutableEntry(Entry<? extends K, ? extends V> entry) { super(entry.getKey(), entry.getValue()); }

        public V setValue(V update) { throw new UnsupportedOperationException(); }
    }

    @SuppressWarnings("serial")
    public static class SimpleEntry<K, V> extends Pair<K, V> implements Serializable {
        public SimpleEntry(K key, V value) { super(key, value); }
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
    public boolean containsValue(Object value) {
        for (Entry<K, V> entry : entrySet()) {
            if (Objects.equals(value, entry.getValue())) return true;
        }
        return false;
    }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map<?, ?> map) || map.size() != size()) return false;
        try {
            for (Entry<K, V> entry : entrySet()) {
                if (!Objects.equals(entry.getValue(), map.get(entry.getKey())) || !map.containsKey(entry.getKey())) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException refused) {
            // This map has a key that the other could not hold.
            return false;
        }
    }
    public int hashCode() { return entrySet().hashCode(); }

    public V get(Object key) {
        Entry<K, V> entry = findEntry(key);
        return entry == null ? null : entry.getValue();
    }

    public V remove(Object key) {
        for (Iterator<Entry<K, V>> each = entrySet().iterator(); each.hasNext();) {
            Entry<K, V> entry = each.next();
            if (!Objects.equals(key, entry.getKey())) continue;
            V old = entry.getValue();
            each.remove();
            return old;
        }
        return null;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public Set<K> keySet() { return new Keys(); }

    private final class Keys extends AbstractSet<K> {
        public int size() { return AbstractMap.this.size(); }
        public boolean contains(Object key) { return containsKey(key); }

        public void clear() { AbstractMap.this.clear(); }

        public boolean remove(Object key) {
            boolean present = containsKey(key);
            if (present) AbstractMap.this.remove(key);
            return present;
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
            public boolean contains(Object value) { return containsValue(value); }
            public void clear() { AbstractMap.this.clear(); }

            public Iterator<V> iterator() {
                return new Halves<V>() {
                    public V next() { return entries.next().getValue(); }
                };
            }
        };
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Entry<K, V> entry : entrySet()) text.add(textOf(entry.getKey()) + "=" + textOf(entry.getValue()));
        return text.toString();
    }

    private String textOf(Object half) { return half == this ? "(this Map)" : String.valueOf(half); }
}
