package java.util;

/** This library's HashSet keeps insertion order already. */
public class LinkedHashSet<E> extends HashSet<E> {
    public LinkedHashSet() {}
    public LinkedHashSet(int capacityHint) { super(capacityHint); }
    public LinkedHashSet(Collection<? extends E> source) { super(source); }
}
