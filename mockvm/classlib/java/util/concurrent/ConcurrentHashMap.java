package java.util.concurrent;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.util.SynchronizedMap;

public class ConcurrentHashMap<K, V> extends SynchronizedMap<K, V> implements ConcurrentMap<K, V> {
    public static class KeySetView<K, V> extends AbstractMap<K, V>.Keys {
        private final Map<K, V> map;
        /** Null if keys cannot be added through this view. */
        private final V mappedValue;

        KeySetView(AbstractMap<K, V> map, V mappedValue) {
            map.super();
            this.map = map;
            this.mappedValue = mappedValue;
        }

        public boolean add(K key) { return mappedValue == null ? super.add(key) : map.putIfAbsent(key, mappedValue) == null; }
        public boolean remove(Object key) { return map.remove(key) != null; }
    }

    public ConcurrentHashMap() { this(0); }
    public ConcurrentHashMap(int capacityHint) { super(new HashMap<>(capacityHint), false); }

    public ConcurrentHashMap(Map<? extends K, ? extends V> source) {
        this();
        putAll(source);
    }

    public static <K> KeySetView<K, Boolean> newKeySet() { return new KeySetView<>(new ConcurrentHashMap<>(), true); }
    public KeySetView<K, V> keySet() { return new KeySetView<>(this, null); }
}
