package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import jdk.internal.util.Pair;

/**
 * Writers take turns on a private monitor, and readers take none. A reader can walk a chain at any
 * time, since a link that has been removed still leads on, and a grown table gets links of its own.
 */
@SuppressWarnings("serial")
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {
    private static final class Link<K, V> {
        final K key;
        volatile V value;
        volatile Link<K, V> next;

        Link(K key, V value, Link<K, V> next) {
            this.key = key;
            this.value = value;
            this.next = next;
        }
    }

    public static class KeySetView<K, V> implements Set<K>, Serializable {
        private final Set<K> keys;
        private final Map<K, V> map;
        /** Null if keys cannot be added through this view. */
        private final V mappedValue;

        KeySetView(ConcurrentHashMap<K, V> map, V mappedValue) {
            keys = map.plainKeySet();
            this.map = map;
            this.mappedValue = mappedValue;
        }

        public boolean add(K key) { return map.putIfAbsent(key, addedValue()) == null; }
        public boolean remove(Object key) { return map.remove(key) != null; }

        public boolean addAll(Collection<? extends K> other) {
            addedValue();
            boolean changed = false;
            for (K key : other) changed |= add(key);
            return changed;
        }

        private V addedValue() {
            if (mappedValue == null) throw new UnsupportedOperationException();
            return mappedValue;
        }

        public int size() { return keys.size(); }
        public boolean isEmpty() { return keys.isEmpty(); }
        public boolean contains(Object element) { return keys.contains(element); }
        public boolean containsAll(Collection<?> other) { return keys.containsAll(other); }
        public Object[] toArray() { return keys.toArray(); }
        public <T> T[] toArray(T[] into) { return keys.toArray(into); }
        public String toString() { return keys.toString(); }
        public boolean removeAll(Collection<?> other) { return keys.removeAll(other); }
        public boolean retainAll(Collection<?> other) { return keys.retainAll(other); }
        public void clear() { keys.clear(); }
        public Iterator<K> iterator() { return keys.iterator(); }
        public boolean equals(Object other) { return keys.equals(other); }
        public int hashCode() { return keys.hashCode(); }
    }

    private final Object lock = new Object();
    private volatile Link<K, V>[] table = newTable(8);
    private volatile int size;
    /** The key whose value a program's function is computing, which that function must not change. */
    private Object computedKey;

    public ConcurrentHashMap() {}
    public ConcurrentHashMap(Map<? extends K, ? extends V> source) { putAll(source); }

    public ConcurrentHashMap(int capacityHint) {
        if (capacityHint < 0) throw new IllegalArgumentException();
    }

    public static <K> KeySetView<K, Boolean> newKeySet() { return new KeySetView<>(new ConcurrentHashMap<>(), true); }

    @SuppressWarnings("unchecked")
    private Link<K, V>[] newTable(int length) { return (Link<K, V>[]) new Link<?, ?>[length]; }

    private static int bucketOf(Object key, Object[] table) { return (key.hashCode() * 0x9e3779b9 >>> 8) & table.length - 1; }

    private Link<K, V> find(Object key) {
        Link<K, V>[] current = table;
        Link<K, V> link = current[bucketOf(key, current)];
        while (link != null && !Objects.equals(key, link.key)) link = link.next;
        return link;
    }

    /** Gives the key that value, or removes it for null, and returns the old value. */
    private V store(K key, V value) {
        synchronized (lock) {
            if (key.equals(computedKey)) throw new IllegalStateException("Recursive update");
            Link<K, V> link = find(key);
            V old = link == null ? null : link.value;
            if (link != null && value != null) link.value = value;
            else if (link != null) unlink(link);
            else if (value != null) insert(key, value);
            return old;
        }
    }

    private void insert(K key, V value) {
        if (size == table.length) {
            Link<K, V>[] grown = newTable(2 * size);
            for (Link<K, V> link : table) {
                for (; link != null; link = link.next) chain(grown, link.key, link.value);
            }
            table = grown;
        }
        chain(table, key, value);
        size++;
    }

    private void chain(Link<K, V>[] into, K key, V value) {
        int bucket = bucketOf(key, into);
        into[bucket] = new Link<>(key, value, into[bucket]);
    }

    private void unlink(Link<K, V> link) {
        int bucket = bucketOf(link.key, table);
        if (table[bucket] == link) table[bucket] = link.next;
        for (Link<K, V> each = table[bucket]; each != null; each = each.next) {
            if (each.next == link) each.next = link.next;
        }
        size--;
    }

    public V get(Object key) {
        Link<K, V> link = find(key);
        return link == null ? null : link.value;
    }

    public V getOrDefault(Object key, V fallback) {
        V value = get(key);
        return value != null ? value : fallback;
    }

    @SuppressWarnings("unchecked")
    public V remove(Object key) { return store((K) key, null); }

    public int size() { return size; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public boolean containsValue(Object value) { return super.containsValue(Objects.requireNonNull(value)); }
    public V put(K key, V value) { return store(key, Objects.requireNonNull(value)); }
    public KeySetView<K, V> keySet() { return new KeySetView<>(this, null); }
    private Set<K> plainKeySet() { return super.keySet(); }

    public V putIfAbsent(K key, V value) {
        Objects.requireNonNull(value);
        synchronized (lock) { return super.putIfAbsent(key, value); }
    }

    public V replace(K key, V value) {
        Objects.requireNonNull(value);
        synchronized (lock) { return super.replace(key, value); }
    }

    public boolean replace(K key, V expected, V value) {
        Objects.requireNonNull(value);
        synchronized (lock) { return super.replace(key, Objects.requireNonNull(expected), value); }
    }

    public boolean remove(Object key, Object value) { synchronized (lock) { return super.remove(key, value); } }
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { synchronized (lock) { super.replaceAll(function); } }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        Objects.requireNonNull(function);
        V present = get(key);
        return present != null ? present : compute(key, new BiFunction<K, V, V>() {
            public V apply(K unused, V old) { return old != null ? old : function.apply(key); }
        });
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) { return super.computeIfPresent(key, function); }
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        synchronized (lock) { return super.merge(key, value, function); }
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        synchronized (lock) {
            V value = get(key);
            if (key.equals(computedKey)) throw new IllegalStateException("Recursive update");
            Object outerKey = computedKey;
            computedKey = key;
            try {
                value = function.apply(key, value);
            } finally {
                computedKey = outerKey;
            }
            store(key, value);
            return value;
        }
    }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return size; }
            public Iterator<Entry<K, V>> iterator() { return new Entries(); }
            public boolean add(Entry<K, V> entry) { return put(entry.getKey(), entry.getValue()) == null; }
            public boolean remove(Object other) { return contains(other) && ConcurrentHashMap.this.remove(((Entry<?, ?>) other).getKey()) != null; }

            public boolean contains(Object other) {
                return other instanceof Entry<?, ?> e && e.getKey() != null && e.getValue() != null && e.getValue().equals(get(e.getKey()));
            }
        };
    }

    private final class Entries implements Iterator<Entry<K, V>> {
        private final Link<K, V>[] buckets = table;
        private int nextBucket;
        private Link<K, V> upcoming;
        private K lastKey;

        public boolean hasNext() {
            while (upcoming == null && nextBucket < buckets.length) upcoming = buckets[nextBucket++];
            return upcoming != null;
        }

        public Entry<K, V> next() {
            if (!hasNext()) throw new NoSuchElementException();
            Link<K, V> link = upcoming;
            upcoming = link.next;
            lastKey = link.key;
            return new Pair<K, V>(link.key, link.value) {
                public V setValue(V value) {
                    put(link.key, value);
                    return super.setValue(value);
                }
            };
        }

        public void remove() {
            if (lastKey == null) throw new IllegalStateException();
            store(lastKey, null);
            lastKey = null;
        }
    }
}
