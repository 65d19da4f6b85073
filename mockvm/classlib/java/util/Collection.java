package java.util;

import java.util.function.IntFunction;
import java.util.function.Predicate;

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

    default boolean removeIf(Predicate<? super E> unwanted) {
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
