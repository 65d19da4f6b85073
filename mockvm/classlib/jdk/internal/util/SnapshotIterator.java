package jdk.internal.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;

/** Iterates over a copy, which the caller's lock protects while it is taken, and removes from the live collection. */
final class SnapshotIterator<E> implements Iterator<E> {
    private final Iterator<BoundedQueue.Cell<E>> copy;
    private final BoundedQueue<E> live;
    private BoundedQueue.Cell<E> last;

    SnapshotIterator(Collection<BoundedQueue.Cell<E>> content, BoundedQueue<E> live) {
        copy = new ArrayList<>(content).iterator();
        this.live = live;
    }

    public boolean hasNext() { return copy.hasNext(); }
    public E next() { return (last = copy.next()).element; }

    public void remove() {
        copy.remove();
        live.removeCell(last);
    }
}
