package java.util;

import java.io.Serializable;
import jdk.internal.util.SynchronizedMap;

@SuppressWarnings("serial")
public class Hashtable<K, V> extends SynchronizedMap<K, V> implements Cloneable, Serializable {
    private static final class WithoutNulls<K, V> extends HashMap<K, V> {
        Node<K, V> findEntry(Object key) { return super.findEntry(Objects.requireNonNull(key)); }

        Node<K, V> newNode(K key, V value) {
            return new Node<K, V>(key, Objects.requireNonNull(value)) {
                public V setValue(V update) { return super.setValue(Objects.requireNonNull(update)); }
            };
        }

        public boolean containsValue(Object value) { return super.containsValue(Objects.requireNonNull(value)); }
        public V putIfAbsent(K key, V value) { return super.putIfAbsent(key, Objects.requireNonNull(value)); }
        public V replace(K key, V value) { return super.replace(key, Objects.requireNonNull(value)); }
        public boolean remove(Object key, Object value) { return super.remove(key, Objects.requireNonNull(value)); }

        public boolean replace(K key, V expected, V value) {
            return super.replace(key, Objects.requireNonNull(expected), Objects.requireNonNull(value));
        }
    }

    public Hashtable() { super(new WithoutNulls<>()); }

    /** An empty map of the kind that holds the content. */
    Map<K, V> newContent() { return new WithoutNulls<>(); }

    @SuppressWarnings("unchecked")
    public synchronized Object clone() {
        try {
            Hashtable<K, V> copy = (Hashtable<K, V>) super.clone();
            copy.content = newContent();
            copy.content.putAll(content);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
