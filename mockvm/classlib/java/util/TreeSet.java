package java.util;

public class TreeSet<E> extends AbstractSet<E> implements SortedSet<E> {
    private final TreeMap<E, Object> map;

    public TreeSet() { map = new TreeMap<>(); }
    public TreeSet(Comparator<? super E> order) { map = new TreeMap<>(order); }

    public TreeSet(Collection<? extends E> source) {
        this();
        addAll(source);
    }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, map) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public Iterator<E> iterator() { return map.keySet().iterator(); }
    public E first() { return map.firstKey(); }
    public E last() { return map.lastKey(); }
    public E floor(E element) { return map.floorKey(element); }
    public E ceiling(E element) { return map.ceilingKey(element); }
}
