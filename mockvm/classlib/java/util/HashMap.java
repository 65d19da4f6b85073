package java.util;

import java.io.Serializable;
import jdk.internal.util.Pair;

/** Chained buckets for look-up, and a ring through all entries for iteration, which is thus in insertion order. */
@SuppressWarnings("serial")
public class HashMap<K, V> extends FailFastMap<K, V> implements Cloneable, Serializable {
    static class Node<K, V> extends Pair<K, V> {
        int hash;
        Node<K, V> nextInBucket;
        Node<K, V> older = this;
        Node<K, V> newer = this;

        Node(K key, V value) { super(key, value); }
    }

    Node<K, V> ring = new Node<>(null, null);
    private Node<K, V>[] buckets = newBuckets(8);
    private int size;
    private int modCount;

    public HashMap() {}
    public HashMap(Map<? extends K, ? extends V> source) {
        for (Entry<? extends K, ? extends V> entry : source.entrySet()) insert(entry.getKey(), entry.getValue());
    }

    public HashMap(int capacityHint) { this(capacityHint, 1); }

    public HashMap(int capacityHint, float loadFactorHint) {
        if (capacityHint < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacityHint);
        if (!(loadFactorHint > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactorHint);
    }

    // Hooks for the subclasses in this package.
    Node<K, V> newNode(K key, V value) { return new Node<>(key, value); }
    void afterAccess(Node<K, V> node) {}
    void afterInsertion() {}

    @SuppressWarnings("unchecked")
    private Node<K, V>[] newBuckets(int count) { return (Node<K, V>[]) new Node<?, ?>[count]; }

    private int bucketOf(int hash) { return (hash * 0x9e3779b9 >>> 8) & buckets.length - 1; }

    private void chain(Node<K, V> node) {
        int bucket = bucketOf(node.hash);
        node.nextInBucket = buckets[bucket];
        buckets[bucket] = node;
    }

    Node<K, V> findEntry(Object key) {
        int hash = Objects.hashCode(key);
        Node<K, V> node = buckets[bucketOf(hash)];
        while (node != null && (node.hash != hash || !Objects.equals(key, node.getKey()))) node = node.nextInBucket;
        return node;
    }

    int version() { return modCount; }
    public int size() { return size; }

    public V get(Object key) { return getOrDefault(key, null); }

    public V getOrDefault(Object key, V fallback) {
        Node<K, V> node = findEntry(key);
        if (node == null) return fallback;
        afterAccess(node);
        return node.getValue();
    }

    public V put(K key, V value) {
        Node<K, V> node = findEntry(key);
        if (node != null) return update(node, value);
        insert(key, value);
        afterInsertion();
        return null;
    }

    private V update(Node<K, V> node, V value) {
        V old = node.setValue(value);
        afterAccess(node);
        return old;
    }

    private void insert(K key, V value) {
        Node<K, V> node = newNode(key, value);
        if (size == buckets.length) {
            buckets = newBuckets(size * 2);
            for (Node<K, V> each = ring.newer; each != ring; each = each.newer) chain(each);
        }
        node.hash = Objects.hashCode(key);
        chain(node);
        joinRing(node, ring);
        size++;
    }

    private void joinRing(Node<K, V> node, Node<K, V> successor) {
        node.newer = successor;
        node.older = successor.older;
        node.older.newer = node;
        successor.older = node;
        modCount++;
    }

    private void leaveRing(Node<K, V> node) {
        node.older.newer = node.newer;
        node.newer.older = node.older;
    }

    /** Moves a node to just before another. The place before `ring` is the newest. */
    final void move(Node<K, V> node, Node<K, V> successor) {
        if (node == successor || node.newer == successor) return;
        leaveRing(node);
        joinRing(node, successor);
    }

    public boolean remove(Object key, Object value) {
        boolean matches = containsKey(key) && Objects.equals(peek(key), value);
        if (matches) remove(key);
        return matches;
    }

    public boolean replace(K key, V expected, V value) {
        boolean matches = containsKey(key) && Objects.equals(peek(key), expected);
        if (matches) put(key, value);
        return matches;
    }

    public void clear() {
        ring.older = ring.newer = ring;
        buckets = newBuckets(8);
        size = 0;
        modCount++;
    }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            HashMap<K, V> copy = (HashMap<K, V>) super.clone();
            copy.ring = new Node<>(null, null);
            copy.clear();
            for (Entry<K, V> entry : entrySet()) copy.insert(entry.getKey(), entry.getValue());
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    public V remove(Object key) {
        Node<K, V> node = findEntry(key);
        if (node == null) return null;
        unlink(node);
        return node.getValue();
    }

    final void unlink(Node<K, V> node) {
        int bucket = bucketOf(node.hash);
        if (buckets[bucket] == node) buckets[bucket] = node.nextInBucket;
        for (Node<K, V> each = buckets[bucket]; each != null; each = each.nextInBucket) {
            if (each.nextInBucket == node) each.nextInBucket = node.nextInBucket;
        }
        leaveRing(node);
        size--;
        modCount++;
    }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return size; }
            public boolean contains(Object other) { return other instanceof Entry<?, ?> e && e.equals(findEntry(e.getKey())); }
            public Iterator<Entry<K, V>> iterator() { return new Entries(); }
            public void clear() { HashMap.this.clear(); }

            public boolean remove(Object other) {
                boolean present = contains(other);
                if (present) unlink(findEntry(((Entry<?, ?>) other).getKey()));
                return present;
            }
        };
    }

    private final class Entries implements Iterator<Entry<K, V>> {
        private Node<K, V> upcoming = ring.newer;
        private Node<K, V> last;
        private int expectedModCount = modCount;

        public boolean hasNext() { return upcoming != ring; }

        public Entry<K, V> next() {
            checkUnchanged(expectedModCount);
            if (upcoming == ring) throw new NoSuchElementException();
            last = upcoming;
            upcoming = upcoming.newer;
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            checkUnchanged(expectedModCount);
            unlink(last);
            expectedModCount = modCount;
            last = null;
        }
    }
}
