package jdk.internal.util;

import java.util.Map;
import java.util.Objects;

/** A key and a value: what the library's map entries have in common. */
public abstract class Pair<K, V> implements Map.Entry<K, V> {
    private final K key;
    private V value;

    protected Pair(K key, V value) {
        this.key = key;
        this.value = value;
    }

    public K getKey() { return key; }
    public V getValue() { return value; }
    public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    public String toString() { return key + "=" + value; }

    public V setValue(V update) {
        V old = value;
        value = update;
        return old;
    }

    public boolean equals(Object other) {
        return other instanceof Map.Entry<?, ?> e && Objects.equals(key, e.getKey()) && Objects.equals(value, e.getValue());
    }
}
