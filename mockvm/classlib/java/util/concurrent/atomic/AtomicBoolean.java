package java.util.concurrent.atomic;

import java.io.Serializable;

@SuppressWarnings("serial")
public class AtomicBoolean implements Serializable {
    private final AtomicInteger bit = new AtomicInteger();

    public AtomicBoolean() {}
    public AtomicBoolean(boolean initial) { set(initial); }

    public final boolean get() { return bit.get() != 0; }
    public final void set(boolean update) { bit.set(update ? 1 : 0); }
    public final void lazySet(boolean update) { set(update); }
    public final boolean getAndSet(boolean update) { return bit.getAndSet(update ? 1 : 0) != 0; }
    public final boolean compareAndSet(boolean expected, boolean update) { return bit.compareAndSet(expected ? 1 : 0, update ? 1 : 0); }
    public String toString() { return String.valueOf(get()); }
}
