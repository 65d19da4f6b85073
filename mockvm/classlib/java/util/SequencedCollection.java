package java.util;

public interface SequencedCollection<E> extends Collection<E> {
    void addFirst(E element);
    void addLast(E element);
    E getFirst();
    E getLast();
    E removeFirst();
    E removeLast();
}
