package java.util;

import java.io.Serializable;

@SuppressWarnings("serial")
public class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {
    private static final class Link<E> {
        E element;
        Link<E> previous = this;
        Link<E> next = this;
    }

    /** The links form a ring through this one, which stands at index size. */
    private Link<E> end = new Link<>();
    private int size;

    public LinkedList() {}
    public LinkedList(Collection<? extends E> source) { addAll(source); }

    private Link<E> link(int index, int limit) {
        Objects.checkIndex(index, limit);
        Link<E> link = end;
        if (index < size / 2) {
            for (int i = 0; i <= index; i++) link = link.next;
        } else {
            for (int i = size; i > index; i--) link = link.previous;
        }
        return link;
    }

    boolean hasMoreAt(int index) { return index < size; }
    public int size() { return size; }
    public E get(int index) { return link(index, size).element; }

    public E set(int index, E element) {
        Link<E> link = link(index, size);
        E old = link.element;
        link.element = element;
        return old;
    }

    public void add(int index, E element) {
        Link<E> added = new Link<>();
        added.element = element;
        added.next = link(index, size + 1);
        added.previous = added.next.previous;
        added.previous.next = added;
        added.next.previous = added;
        size++;
        modCount++;
    }

    public E remove(int index) {
        Link<E> link = link(index, size);
        link.previous.next = link.next;
        link.next.previous = link.previous;
        size--;
        modCount++;
        return link.element;
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            private Link<E> upcoming = end.next;
            private int index;
            private boolean removable;
            private int expectedModCount = modCount;

            public boolean hasNext() { return index < size; }

            public E next() {
                if (modCount != expectedModCount) throw new ConcurrentModificationException();
                if (upcoming == end) throw new NoSuchElementException();
                upcoming = upcoming.next;
                index++;
                removable = true;
                return upcoming.previous.element;
            }

            public void remove() {
                if (!removable) throw new IllegalStateException();
                if (modCount != expectedModCount) throw new ConcurrentModificationException();
                LinkedList.this.remove(--index);
                removable = false;
                expectedModCount++;
            }
        };
    }

    public void clear() {
        end.previous = end.next = end;
        size = 0;
        modCount++;
    }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            LinkedList<E> copy = (LinkedList<E>) super.clone();
            copy.end = new Link<>();
            copy.size = 0;
            copy.addAll(this);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
