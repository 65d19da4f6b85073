package jdk.internal.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A view that reads from another map, and refuses every change, also through its entries. */
public class ReadOnlyMap<K, V> implements Map<K, V> {
    private final Map<K, V> content;

    public ReadOnlyMap(Map<K, V> content) { this.content = Objects.requireNonNull(content); }

    public int size() { return content.size(); }
    public boolean isEmpty() { return content.isEmpty(); }
    public boolean containsKey(Object key) { return content.containsKey(key); }
    public boolean containsValue(Object value) { return content.containsValue(value); }
    public V get(Object key) { return content.get(key); }
    public V getOrDefault(Object key, V fallback) { return content.getOrDefault(key, fallback); }
    public void forEach(BiConsumer<? super K, ? super V> action) { content.forEach(action); }
    public int hashCode() { return content.hashCode(); }
    public String toString() { return content.toString(); }
    public boolean equals(Object other) { return other == this || content.equals(other); }
    public Set<K> keySet() { return new ReadOnlySet<>(content.keySet()); }
    public Collection<V> values() { return new ReadOnlyCollection<>(content.values()); }

    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void putAll(Map<? extends K, ? extends V> other) { throw new UnsupportedOperationException(); }
    public V putIfAbsent(K key, V value) { throw new UnsupportedOperationException(); }
    public V remove(Object key) { throw new UnsupportedOperationException(); }
    public boolean remove(Object key, Object value) { throw new UnsupportedOperationException(); }
    public V replace(K key, V value) { throw new UnsupportedOperationException(); }
    public boolean replace(K key, V expected, V value) { throw new UnsupportedOperationException(); }
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { throw new UnsupportedOperationException(); }
    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) { throw new UnsupportedOperationException(); }
    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        throw new UnsupportedOperationException();
    }
    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) { throw new UnsupportedOperationException(); }
    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        throw new UnsupportedOperationException();
    }
    public void clear() { throw new UnsupportedOperationException(); }

    public Set<Entry<K, V>> entrySet() {
        return new ReadOnlySet<>(new AbstractSet<Entry<K, V>>() {
            public int size() { return content.size(); }
            public boolean contains(Object entry) { return content.entrySet().contains(entry); }

            public Iterator<Entry<K, V>> iterator() {
                Iterator<Entry<K, V>> each = content.entrySet().iterator();
                return new Iterator<Entry<K, V>>() {
                    public boolean hasNext() { return each.hasNext(); }
                    public Entry<K, V> next() { return new AbstractMap.SimpleImmutableEntry<>(each.next()); }
                };
            }
        });
    }
}
