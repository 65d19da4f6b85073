package java.util;

import java.io.Serializable;

/** Has the API's behaviour, but a sorted list in place of a heap. The head is the last element. */
@SuppressWarnings("serial")
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private final List<E> elements = new ArrayList<>();
    private final Comparator<? super E> order;

    public PriorityQueue() { order = Orders.natural(); }
    public PriorityQueue(Comparator<? super E> order) { this.order = order != null ? order : Orders.<E>natural(); }

    @SuppressWarnings("unchecked")
    public PriorityQueue(Collection<? extends E> source) {
        this((Comparator<E>) (source instanceof SortedSet<?> set ? set.comparator()
                : source instanceof PriorityQueue<?> queue ? queue.order : null));
        addAll(source);
    }

    public boolean offer(E element) {
        Objects.requireNonNull(element);
        if (order == Orders.natural()) Orders.requireComparable(element);
        int low = 0;
        int high = elements.size();
        while (low < high) {
            int middle = low + high >>> 1;
            if (order.compare(element, elements.get(middle)) < 0) low = middle + 1;
            else high = middle;
        }
        elements.add(low, element);
        return true;
    }

    public E peek() { return isEmpty() ? null : elements.getLast(); }
    public E poll() { return isEmpty() ? null : elements.removeLast(); }
    public int size() { return elements.size(); }
    public Iterator<E> iterator() { return elements.iterator(); }
}
