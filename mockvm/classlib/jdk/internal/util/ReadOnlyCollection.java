package jdk.internal.util;

import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A view that reads from another collection, and refuses every change, even one that would have no effect. */
public class ReadOnlyCollection<E> implements Collection<E> {
    protected volatile Collection<E> content;

    public ReadOnlyCollection(Collection<E> content) { this.content = Objects.requireNonNull(content); }

    public int size() { return content.size(); }
    public boolean isEmpty() { return content.isEmpty(); }
    public boolean contains(Object element) { return content.contains(element); }
    public boolean containsAll(Collection<?> other) { return content.containsAll(other); }
    public Object[] toArray() { return content.toArray(); }
    public <T> T[] toArray(T[] into) { return content.toArray(into); }
    public void forEach(Consumer<? super E> action) { content.forEach(action); }
    public String toString() { return content.toString(); }

    public boolean add(E element) { throw new UnsupportedOperationException(); }
    public boolean addAll(Collection<? extends E> other) { throw new UnsupportedOperationException(); }
    public boolean remove(Object element) { throw new UnsupportedOperationException(); }
    public boolean removeAll(Collection<?> other) { throw new UnsupportedOperationException(); }
    public boolean retainAll(Collection<?> other) { throw new UnsupportedOperationException(); }
    public boolean removeIf(Predicate<? super E> unwanted) { throw new UnsupportedOperationException(); }
    public void clear() { throw new UnsupportedOperationException(); }

    public Iterator<E> iterator() {
        Iterator<E> each = content.iterator();
        return new Iterator<E>() {
            public boolean hasNext() { return each.hasNext(); }
            public E next() { return each.next(); }
        };
    }
}
