package java.util;

public class HashSet<E> extends AbstractSet<E> {
    private final Map<E, Object> map;

    public HashSet() { this(0); }
    public HashSet(int capacityHint) { map = new HashMap<>(capacityHint); }

    public HashSet(Collection<? extends E> source) {
        this();
        addAll(source);
    }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, map) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public Iterator<E> iterator() { return map.keySet().iterator(); }
}
