package jdk.internal.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.UnaryOperator;

public class ReadOnlyList<E> extends ReadOnlyCollection<E> implements List<E> {
    public ReadOnlyList(List<E> content) { super(content); }

    protected final List<E> list() { return (List<E>) content; }

    public E get(int index) { return list().get(index); }
    public int indexOf(Object element) { return list().indexOf(element); }
    public int lastIndexOf(Object element) { return list().lastIndexOf(element); }
    public boolean equals(Object other) { return other == this || content.equals(other); }
    public int hashCode() { return content.hashCode(); }
    public List<E> subList(int from, int to) { return new ReadOnlyList<>(list().subList(from, to)); }
    public ListIterator<E> listIterator() { return listIterator(0); }

    public E set(int index, E element) { throw new UnsupportedOperationException(); }
    public void add(int index, E element) { throw new UnsupportedOperationException(); }
    public boolean addAll(int index, Collection<? extends E> other) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public void replaceAll(UnaryOperator<E> function) { throw new UnsupportedOperationException(); }
    public void sort(Comparator<? super E> order) { throw new UnsupportedOperationException(); }

    public ListIterator<E> listIterator(int index) {
        ListIterator<E> each = list().listIterator(index);
        return new ListIterator<E>() {
            public boolean hasNext() { return each.hasNext(); }
            public E next() { return each.next(); }
            public boolean hasPrevious() { return each.hasPrevious(); }
            public E previous() { return each.previous(); }
            public int nextIndex() { return each.nextIndex(); }
            public int previousIndex() { return each.previousIndex(); }
            public void set(E element) { throw new UnsupportedOperationException(); }
            public void add(E element) { throw new UnsupportedOperationException(); }
        };
    }
}
