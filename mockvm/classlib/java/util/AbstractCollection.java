package java.util;

public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    public boolean isEmpty() { return size() == 0; }
    public boolean add(E element) { throw new UnsupportedOperationException(); }
    public boolean contains(Object element) { return advancedTo(element) != null; }
    public boolean removeAll(Collection<?> other) { return removeWhere(other, true); }
    public boolean retainAll(Collection<?> other) { return removeWhere(other, false); }

    private boolean removeWhere(Collection<?> other, boolean contained) {
        Objects.requireNonNull(other);
        boolean changed = false;
        for (Iterator<E> each = iterator(); each.hasNext();) {
            if (other.contains(each.next()) != contained) continue;
            each.remove();
            changed = true;
        }
        return changed;
    }

    /** An iterator that has just returned the element, or null. */
    private Iterator<E> advancedTo(Object element) {
        for (Iterator<E> each = iterator(); each.hasNext();) {
            if (Objects.equals(element, each.next())) return each;
        }
        return null;
    }

    public boolean remove(Object element) {
        Iterator<E> found = advancedTo(element);
        if (found != null) found.remove();
        return found != null;
    }

    public boolean containsAll(Collection<?> other) {
        for (Object element : other) {
            if (!contains(element)) return false;
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    public boolean addAll(Collection<? extends E> other) {
        boolean changed = false;
        for (Object element : other.toArray()) changed |= add((E) element);
        return changed;
    }

    public void clear() {
        for (Iterator<E> each = iterator(); each.hasNext(); each.remove()) each.next();
    }

    public Object[] toArray() {
        // A concurrent collection may yield more or fewer elements than size() says.
        ArrayList<E> copy = new ArrayList<>(size());
        for (E element : this) copy.add(element);
        return copy.toArray();
    }

    public <T> T[] toArray(T[] into) {
        Object[] all = toArray();
        T[] result = into.length >= all.length ? into : Arrays.copyOf(into, all.length);
        System.arraycopy(all, 0, result, 0, all.length);
        if (result.length > all.length) result[all.length] = null;
        return result;
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (E element : this) text.add(element == this ? "(this Collection)" : String.valueOf(element));
        return text.toString();
    }
}
