package jdk.internal.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;

/** Iterates over a copy, which the caller's lock protects while it is taken, and removes from the live collection. */
public class SnapshotIterator<E> implements Iterator<E> {
    private final Iterator<E> copy;
    private final Collection<E> live;
    private E last;

    public SnapshotIterator(Collection<E> content, Collection<E> live) {
        copy = new ArrayList<>(content).iterator();
        this.live = live;
    }

    public boolean hasNext() { return copy.hasNext(); }
    public E next() { return last = copy.next(); }

    public void remove() {
        copy.remove();
        live.remove(last);
    }
}
