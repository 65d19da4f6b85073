package java.util;

/** This library's HashMap keeps insertion order already. */
@SuppressWarnings("serial")
public class LinkedHashMap<K, V> extends HashMap<K, V> {
    private boolean ordersByAccess;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacityHint) { super(capacityHint); }
    public LinkedHashMap(int capacityHint, float loadFactorHint) { super(capacityHint, loadFactorHint); }
    public LinkedHashMap(Map<? extends K, ? extends V> source) { super(source); }

    public LinkedHashMap(int capacityHint, float loadFactorHint, boolean ordersByAccess) {
        super(capacityHint, loadFactorHint);
        this.ordersByAccess = ordersByAccess;
    }

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }

    void afterAccess(Node<K, V> node) {
        if (ordersByAccess) move(node, ring);
    }

    void afterInsertion() {
        Node<K, V> eldest = ring.newer;
        // The hook may have removed the entry itself.
        if (removeEldestEntry(eldest) && findEntry(eldest.getKey()) == eldest) unlink(eldest);
    }
}
