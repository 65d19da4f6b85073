package jdk.internal.util;

import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A map behind its own monitor. As on a JDK, a program that iterates over it must hold the monitor itself. */
public class SynchronizedMap<K, V> implements Map<K, V> {
    protected Map<K, V> content;

    public SynchronizedMap(Map<K, V> content) { this.content = Objects.requireNonNull(content); }

    public Set<K> keySet() { return new SynchronizedSet<>(content.keySet(), this); }
    public Collection<V> values() { return new SynchronizedCollection<>(content.values(), this); }
    public Set<Entry<K, V>> entrySet() { return new SynchronizedSet<>(content.entrySet(), this); }

    public synchronized boolean equals(Object other) { return other == this || content.equals(other); }
    public synchronized int size() { return content.size(); }
    public synchronized boolean isEmpty() { return content.isEmpty(); }
    public synchronized boolean containsKey(Object key) { return content.containsKey(key); }
    public synchronized boolean containsValue(Object value) { return content.containsValue(value); }
    public synchronized V get(Object key) { return content.get(key); }
    public synchronized V getOrDefault(Object key, V fallback) { return content.getOrDefault(key, fallback); }
    public synchronized void forEach(BiConsumer<? super K, ? super V> action) { content.forEach(action); }
    public synchronized int hashCode() { return content.hashCode(); }
    public synchronized String toString() { return content.toString(); }
    public synchronized V put(K key, V value) { return content.put(key, value); }
    public synchronized void putAll(Map<? extends K, ? extends V> other) { content.putAll(other); }
    public synchronized V putIfAbsent(K key, V value) { return content.putIfAbsent(key, value); }
    public synchronized V remove(Object key) { return content.remove(key); }
    public synchronized boolean remove(Object key, Object value) { return content.remove(key, value); }
    public synchronized V replace(K key, V value) { return content.replace(key, value); }
    public synchronized boolean replace(K key, V expected, V value) { return content.replace(key, expected, value); }
    public synchronized void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { content.replaceAll(function); }
    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        return content.computeIfAbsent(key, function);
    }
    public synchronized V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return content.computeIfPresent(key, function);
    }
    public synchronized V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        return content.compute(key, function);
    }
    public synchronized V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        return content.merge(key, value, function);
    }
    public synchronized void clear() { content.clear(); }
}
