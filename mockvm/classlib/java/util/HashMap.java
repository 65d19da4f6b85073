package java.util;

/** Chained buckets for look-up, and a ring through all entries for iteration, which is thus in insertion order. */
public class HashMap<K, V> extends AbstractMap<K, V> {
    private static final class Node<K, V> extends SimpleEntry<K, V> {
        int hash;
        Node<K, V> nextInBucket;
        Node<K, V> older = this;
        Node<K, V> newer = this;

        Node(K key, V value) { super(key, value); }
    }

    private final Node<K, V> ring = new Node<>(null, null);
    private Node<K, V>[] buckets = newBuckets(8);
    private int size;
    private int modCount;

    public HashMap() {}
    public HashMap(Map<? extends K, ? extends V> source) { putAll(source); }

    public HashMap(int capacityHint) {
        if (capacityHint < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacityHint);
    }

    @SuppressWarnings("unchecked")
    private Node<K, V>[] newBuckets(int count) { return (Node<K, V>[]) new Node<?, ?>[count]; }

    private int bucketOf(int hash) { return (hash * 0x9e3779b9 >>> 8) & buckets.length - 1; }

    private void chain(Node<K, V> node) {
        int bucket = bucketOf(node.hash);
        node.nextInBucket = buckets[bucket];
        buckets[bucket] = node;
    }

    final Node<K, V> findEntry(Object key) {
        int hash = Objects.hashCode(key);
        Node<K, V> node = buckets[bucketOf(hash)];
        while (node != null && (node.hash != hash || !Objects.equals(key, node.getKey()))) node = node.nextInBucket;
        return node;
    }

    public int size() { return size; }

    public V put(K key, V value) {
        Node<K, V> node = findEntry(key);
        if (node != null) return node.setValue(value);
        if (size == buckets.length) {
            buckets = newBuckets(size * 2);
            for (Node<K, V> each = ring.newer; each != ring; each = each.newer) chain(each);
        }
        node = new Node<>(key, value);
        node.hash = Objects.hashCode(key);
        chain(node);
        node.newer = ring;
        node.older = ring.older;
        ring.older.newer = node;
        ring.older = node;
        size++;
        modCount++;
        return null;
    }

    public V remove(Object key) {
        Node<K, V> node = findEntry(key);
        if (node == null) return null;
        unlink(node);
        return node.getValue();
    }

    private void unlink(Node<K, V> node) {
        int bucket = bucketOf(node.hash);
        if (buckets[bucket] == node) buckets[bucket] = node.nextInBucket;
        for (Node<K, V> each = buckets[bucket]; each != null; each = each.nextInBucket) {
            if (each.nextInBucket == node) each.nextInBucket = node.nextInBucket;
        }
        node.older.newer = node.newer;
        node.newer.older = node.older;
        size--;
        modCount++;
    }

    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            public int size() { return size; }
            public boolean contains(Object other) { return other instanceof Entry<?, ?> e && e.equals(findEntry(e.getKey())); }
            public Iterator<Entry<K, V>> iterator() { return new Entries(); }
        };
    }

    private final class Entries implements Iterator<Entry<K, V>> {
        private Node<K, V> upcoming = ring.newer;
        private Node<K, V> last;
        private int expectedModCount = modCount;

        public boolean hasNext() { return upcoming != ring; }

        public Entry<K, V> next() {
            if (modCount != expectedModCount) throw new ConcurrentModificationException();
            if (upcoming == ring) throw new NoSuchElementException();
            last = upcoming;
            upcoming = upcoming.newer;
            return last;
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (modCount != expectedModCount++) throw new ConcurrentModificationException();
            unlink(last);
            last = null;
        }
    }
}
