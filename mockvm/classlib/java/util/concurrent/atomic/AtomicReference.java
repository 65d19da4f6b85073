package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.UnaryOperator;

@SuppressWarnings("serial")
public class AtomicReference<V> implements Serializable {
    /** The VM takes the first field for compareAndSet. */
    private volatile V value;

    public AtomicReference() {}
    public AtomicReference(V initial) { value = initial; }

    public final native boolean compareAndSet(V expected, V update);

    public final V get() { return value; }
    public final void set(V update) { value = update; }
    public final void lazySet(V update) { value = update; }
    public String toString() { return String.valueOf(value); }

    public final V getAndSet(V update) {
        V old = value;
        while (!compareAndSet(old, update)) old = value;
        return old;
    }

    public final V getAndUpdate(UnaryOperator<V> function) {
        V old = value;
        while (!compareAndSet(old, function.apply(old))) old = value;
        return old;
    }

    public final V compareAndExchange(V expected, V update) {
        V old = value;
        while (old == expected && !compareAndSet(old, update)) old = value;
        return old;
    }

    public final V updateAndGet(UnaryOperator<V> function) {
        while (true) {
            V old = value;
            V update = function.apply(old);
            if (compareAndSet(old, update)) return update;
        }
    }
}
