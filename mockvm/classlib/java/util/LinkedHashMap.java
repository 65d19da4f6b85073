package java.util;

/** This library's HashMap keeps insertion order already. */
public class LinkedHashMap<K, V> extends HashMap<K, V> {
    public LinkedHashMap() {}
    public LinkedHashMap(int capacityHint) { super(capacityHint); }
    public LinkedHashMap(Map<? extends K, ? extends V> source) { super(source); }
}
