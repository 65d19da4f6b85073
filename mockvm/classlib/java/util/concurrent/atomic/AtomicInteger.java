package java.util.concurrent.atomic;

import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

@SuppressWarnings("serial")
public class AtomicInteger extends Number {
    /** The VM takes the first field for compareAndSet. */
    private volatile int value;

    public AtomicInteger() {}
    public AtomicInteger(int initial) { value = initial; }

    public final native boolean compareAndSet(int expected, int update);

    public final int get() { return value; }
    public final void set(int update) { value = update; }
    public final void lazySet(int update) { value = update; }
    public final int addAndGet(int delta) { return getAndAdd(delta) + delta; }
    public final int getAndIncrement() { return getAndAdd(1); }
    public final int getAndDecrement() { return getAndAdd(-1); }
    public final int incrementAndGet() { return getAndAdd(1) + 1; }
    public final int decrementAndGet() { return getAndAdd(-1) - 1; }

    public final int getAndAdd(int delta) {
        int old = value;
        while (!compareAndSet(old, old + delta)) old = value;
        return old;
    }

    public final int getAndSet(int update) {
        int old = value;
        while (!compareAndSet(old, update)) old = value;
        return old;
    }

    public final int getAndUpdate(IntUnaryOperator function) {
        int old = value;
        while (!compareAndSet(old, function.applyAsInt(old))) old = value;
        return old;
    }

    public final int compareAndExchange(int expected, int update) {
        int old = value;
        while (old == expected && !compareAndSet(old, update)) old = value;
        return old;
    }

    public final int updateAndGet(IntUnaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old);
            if (compareAndSet(old, update)) return update;
        }
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old, operand);
            if (compareAndSet(old, update)) return update;
        }
    }

    public long longValue() { return value; }
    public int intValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return Integer.toString(value); }
}
