package java.util;

public interface Deque<E> extends Queue<E>, SequencedCollection<E> {
    default boolean offerFirst(E element) { addFirst(element); return true; }
    default boolean offerLast(E element) { addLast(element); return true; }
    default E pollFirst() { return isEmpty() ? null : removeFirst(); }
    default E pollLast() { return isEmpty() ? null : removeLast(); }
    default E peekFirst() { return isEmpty() ? null : getFirst(); }
    default E peekLast() { return isEmpty() ? null : getLast(); }
    default boolean offer(E element) { return offerLast(element); }
    default E poll() { return pollFirst(); }
    default E peek() { return peekFirst(); }
    default E remove() { return removeFirst(); }
    default E element() { return getFirst(); }
    default void push(E element) { addFirst(element); }
    default E pop() { return removeFirst(); }
}
