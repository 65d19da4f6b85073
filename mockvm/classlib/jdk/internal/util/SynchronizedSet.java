package jdk.internal.util;

import java.util.Set;

public class SynchronizedSet<E> extends SynchronizedCollection<E> implements Set<E> {
    public SynchronizedSet(Set<E> content, Object lock) { super(content, lock); }

    public boolean equals(Object other) { synchronized (lock) { return other == this || content.equals(other); } }
    public int hashCode() { synchronized (lock) { return content.hashCode(); } }
}
