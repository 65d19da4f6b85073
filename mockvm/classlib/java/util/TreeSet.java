package java.util;

import java.io.Serializable;

@SuppressWarnings("serial")
public class TreeSet<E> extends AbstractSet<E> implements SortedSet<E>, Cloneable, Serializable {
    private TreeMap<E, Boolean> map;

    public TreeSet() { map = new TreeMap<>(); }
    public TreeSet(Comparator<? super E> order) { map = new TreeMap<>(order); }

    public TreeSet(Collection<? extends E> source) {
        this();
        addAll(source);
    }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, true) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public Iterator<E> iterator() { return map.keySet().iterator(); }
    public void clear() { map.clear(); }
    public Comparator<? super E> comparator() { return map.comparator(); }
    public E first() { return map.firstKey(); }
    public E last() { return map.lastKey(); }
    public E floor(E element) { return map.floorKey(element); }
    public E ceiling(E element) { return map.ceilingKey(element); }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            TreeSet<E> copy = (TreeSet<E>) super.clone();
            copy.map = (TreeMap<E, Boolean>) map.clone();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
