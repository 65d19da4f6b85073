package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.ListIterator;
import jdk.internal.util.SynchronizedList;

/** Copies for each iterator in place of each write, which looks the same from outside. */
public class CopyOnWriteArrayList<E> extends SynchronizedList<E> {
    public CopyOnWriteArrayList() { super(new ArrayList<>()); }
    public CopyOnWriteArrayList(Collection<? extends E> source) { super(new ArrayList<>(source)); }

    public synchronized boolean addIfAbsent(E element) { return !contains(element) && add(element); }
    public ListIterator<E> listIterator(int index) { return Collections.unmodifiableList(new ArrayList<>(this)).listIterator(index); }
}
