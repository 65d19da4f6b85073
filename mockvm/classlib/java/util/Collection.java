package java.util;

import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jdk.internal.stream.Pipeline;

public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object element);
    boolean containsAll(Collection<?> other);
    boolean add(E element);
    boolean addAll(Collection<? extends E> other);
    boolean remove(Object element);
    boolean removeAll(Collection<?> other);
    boolean retainAll(Collection<?> other);
    void clear();
    Object[] toArray();
    <T> T[] toArray(T[] into);

    default <T> T[] toArray(IntFunction<T[]> maker) { return toArray(maker.apply(0)); }

    default Stream<E> stream() { return Pipeline.over(this); }

    default boolean removeIf(Predicate<? super E> unwanted) {
        Objects.requireNonNull(unwanted);
        boolean changed = false;
        for (Iterator<E> each = iterator(); each.hasNext();) {
            if (unwanted.test(each.next())) {
                each.remove();
                changed = true;
            }
        }
        return changed;
    }
}
