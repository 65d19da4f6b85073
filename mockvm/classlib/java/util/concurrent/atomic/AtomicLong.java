package java.util.concurrent.atomic;

import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

@SuppressWarnings("serial")
public class AtomicLong extends Number {
    /** The VM takes the first field for compareAndSet. */
    private volatile long value;

    public AtomicLong() {}
    public AtomicLong(long initial) { value = initial; }

    public final native boolean compareAndSet(long expected, long update);

    public final long get() { return value; }
    public final void set(long update) { value = update; }
    public final void lazySet(long update) { value = update; }
    public final long addAndGet(long delta) { return getAndAdd(delta) + delta; }
    public final long getAndIncrement() { return getAndAdd(1); }
    public final long getAndDecrement() { return getAndAdd(-1); }
    public final long incrementAndGet() { return getAndAdd(1) + 1; }
    public final long decrementAndGet() { return getAndAdd(-1) - 1; }

    public final long getAndAdd(long delta) {
        long old = value;
        while (!compareAndSet(old, old + delta)) old = value;
        return old;
    }

    public final long getAndSet(long update) {
        long old = value;
        while (!compareAndSet(old, update)) old = value;
        return old;
    }

    public final long getAndUpdate(LongUnaryOperator function) {
        long old = value;
        while (!compareAndSet(old, function.applyAsLong(old))) old = value;
        return old;
    }

    public final long compareAndExchange(long expected, long update) {
        long old = value;
        while (old == expected && !compareAndSet(old, update)) old = value;
        return old;
    }

    public final long updateAndGet(LongUnaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old);
            if (compareAndSet(old, update)) return update;
        }
    }

    public final long accumulateAndGet(long operand, LongBinaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old, operand);
            if (compareAndSet(old, update)) return update;
        }
    }

    public long longValue() { return value; }
    public int intValue() { return (int) value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return Long.toString(value); }
}
