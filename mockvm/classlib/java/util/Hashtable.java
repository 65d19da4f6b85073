package java.util;

import jdk.internal.util.SynchronizedMap;

public class Hashtable<K, V> extends SynchronizedMap<K, V> {
    public Hashtable() { super(new HashMap<>(), false); }
}
