package jdk.internal.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A map behind a monitor. Its iterators read a snapshot. */
public class SynchronizedMap<K, V> extends AbstractMap<K, V> {
    private final Map<K, V> map;
    private final boolean takesNulls;

    public SynchronizedMap(Map<K, V> map, boolean takesNulls) {
        this.map = map;
        this.takesNulls = takesNulls;
    }

    private <T> T checked(T keyOrValue) { return takesNulls ? keyOrValue : Objects.requireNonNull(keyOrValue); }

    public synchronized int size() { return map.size(); }
    public synchronized boolean containsKey(Object key) { return map.containsKey(checked(key)); }
    public synchronized V get(Object key) { return map.get(checked(key)); }
    public synchronized V getOrDefault(Object key, V fallback) { return map.getOrDefault(checked(key), fallback); }
    public synchronized V put(K key, V value) { return map.put(checked(key), checked(value)); }
    public synchronized V putIfAbsent(K key, V value) { return map.putIfAbsent(checked(key), checked(value)); }
    public synchronized V replace(K key, V value) { return map.replace(checked(key), checked(value)); }
    public synchronized boolean replace(K key, V expected, V value) { return map.replace(checked(key), expected, checked(value)); }
    public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { map.replaceAll(function); }
    public synchronized V remove(Object key) { return map.remove(checked(key)); }
    public synchronized boolean remove(Object key, Object value) { return map.remove(checked(key), value); }
    public synchronized void clear() { map.clear(); }

    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return map.computeIfAbsent(checked(key), function);
    }

    public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return map.computeIfPresent(checked(key), function);
    }

    public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return map.compute(checked(key), function);
    }

    public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return map.merge(checked(key), value, function);
    }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return SynchronizedMap.this.size(); }

            public boolean remove(Object other) {
                return other instanceof Entry<?, ?> e && SynchronizedMap.this.remove(e.getKey(), e.getValue());
            }

            public Iterator<Entry<K, V>> iterator() {
                synchronized (SynchronizedMap.this) {
                    return new SnapshotIterator<>(map.entrySet(), this);
                }
            }
        };
    }
}
