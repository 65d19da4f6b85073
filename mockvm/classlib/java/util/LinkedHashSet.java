package java.util;

/** This library's HashSet keeps insertion order already. */
@SuppressWarnings("serial")
public class LinkedHashSet<E> extends HashSet<E> implements SequencedCollection<E> {
    public LinkedHashSet() {}
    public LinkedHashSet(int capacityHint) { super(capacityHint); }
    public LinkedHashSet(Collection<? extends E> source) { super(source); }

    public E getFirst() { return present(map.ring.newer); }
    public E getLast() { return present(map.ring.older); }
    public E removeFirst() { return removed(getFirst()); }
    public E removeLast() { return removed(getLast()); }

    public void addFirst(E element) {
        add(element);
        map.move(map.findEntry(element), map.ring.newer);
    }

    public void addLast(E element) {
        add(element);
        map.move(map.findEntry(element), map.ring);
    }

    private E present(HashMap.Node<E, ?> end) {
        if (isEmpty()) throw new NoSuchElementException();
        return end.getKey();
    }

    private E removed(E element) {
        remove(element);
        return element;
    }
}
