package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/** Has the API's behaviour, but takes a lock. */
@SuppressWarnings("serial")
public class ConcurrentLinkedQueue<E> extends AbstractQueue<E> implements Serializable {
    private final Queue<E> elements = new LinkedBlockingQueue<>();

    public ConcurrentLinkedQueue() {}

    public int size() { return elements.size(); }
    public boolean offer(E element) { return elements.offer(element); }
    public E poll() { return elements.poll(); }
    public E peek() { return elements.peek(); }
    public boolean remove(Object element) { return elements.remove(element); }
    public Iterator<E> iterator() { return elements.iterator(); }

    /** Adds all or, if one is null, none. */
    public boolean addAll(Collection<? extends E> other) { return super.addAll(other == this ? other : List.copyOf(other)); }
}
