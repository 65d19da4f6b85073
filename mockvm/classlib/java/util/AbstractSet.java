package java.util;

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        try {
            return other instanceof Set<?> set && set.size() == size() && containsAll(set);
        } catch (ClassCastException | NullPointerException refused) {
            // The other set has an element that this one could not hold.
            return false;
        }
    }

    /** Java documents that the smaller collection is walked, which decides whose idea of equality counts. */
    public boolean removeAll(Collection<?> other) {
        if (size() <= other.size()) return super.removeAll(other);
        boolean changed = false;
        for (Object element : other) changed |= remove(element);
        return changed;
    }

    public int hashCode() {
        int hash = 0;
        for (E element : this) hash += Objects.hashCode(element);
        return hash;
    }
}
