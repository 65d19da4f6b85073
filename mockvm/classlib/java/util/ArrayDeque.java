package java.util;

import java.io.Serializable;

/** Has the API's behaviour, but links in place of an array. */
@SuppressWarnings("serial")
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private LinkedList<E> elements = new LinkedList<>();

    public ArrayDeque() {}
    public ArrayDeque(int capacityHint) {}
    public ArrayDeque(Collection<? extends E> source) { addAll(source); }

    public int size() { return elements.size(); }
    public Iterator<E> iterator() { return new Lookahead<>(elements.iterator()); }
    public boolean add(E element) { return offerLast(element); }
    public void addFirst(E element) { elements.addFirst(Objects.requireNonNull(element)); }
    public void addLast(E element) { elements.addLast(Objects.requireNonNull(element)); }
    public E getFirst() { return elements.getFirst(); }
    public E getLast() { return elements.getLast(); }
    public E removeFirst() { return elements.removeFirst(); }
    public E removeLast() { return elements.removeLast(); }

    @SuppressWarnings("unchecked")
    public ArrayDeque<E> clone() {
        try {
            ArrayDeque<E> copy = (ArrayDeque<E>) super.clone();
            copy.elements = new LinkedList<>(elements);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
