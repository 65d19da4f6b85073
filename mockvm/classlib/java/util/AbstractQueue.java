package java.util;

public abstract class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {
    protected AbstractQueue() {}

    public E remove() { return present(poll()); }
    public E element() { return present(peek()); }

    public boolean add(E element) {
        if (!offer(element)) throw new IllegalStateException("Queue full");
        return true;
    }

    public void clear() {
        while (poll() != null) continue;
    }

    private E present(E element) {
        if (element == null) throw new NoSuchElementException();
        return element;
    }

    public boolean addAll(Collection<? extends E> other) {
        if (other == this) throw new IllegalArgumentException("a queue cannot be added to itself");
        return super.addAll(other);
    }
}
