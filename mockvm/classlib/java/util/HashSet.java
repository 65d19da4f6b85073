package java.util;

import java.io.Serializable;

@SuppressWarnings("serial")
public class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable {
    HashMap<E, Boolean> map;

    public HashSet() { this(0); }
    public HashSet(int capacityHint) { map = new HashMap<>(capacityHint); }

    public HashSet(Collection<? extends E> source) {
        this();
        addAll(source);
    }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, true) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return map.keySet().iterator(); }

    @SuppressWarnings("unchecked")
    public Object clone() {
        try {
            HashSet<E> copy = (HashSet<E>) super.clone();
            copy.map = new HashMap<>(map);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }
}
