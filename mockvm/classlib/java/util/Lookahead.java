package java.util;

/** An iterator that knows beforehand whether it has more, so that its next step notices a removal during a loop. */
final class Lookahead<E> implements Iterator<E> {
    private final Iterator<E> each;
    private boolean hasNext;

    Lookahead(Iterator<E> each) {
        this.each = each;
        hasNext = each.hasNext();
    }

    public boolean hasNext() { return hasNext; }
    public void remove() { each.remove(); }

    public E next() {
        E element = each.next();
        hasNext = each.hasNext();
        return element;
    }
}
