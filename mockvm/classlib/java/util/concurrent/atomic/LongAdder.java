package java.util.concurrent.atomic;

@SuppressWarnings("serial")
public class LongAdder extends Number {
    private final AtomicLong total = new AtomicLong();

    public LongAdder() {}

    public void add(long amount) { total.getAndAdd(amount); }
    public void increment() { add(1); }
    public void decrement() { add(-1); }
    public void reset() { total.set(0); }
    public long sum() { return total.get(); }
    public long longValue() { return sum(); }
    public int intValue() { return (int) sum(); }
    public float floatValue() { return sum(); }
    public double doubleValue() { return sum(); }
    public String toString() { return total.toString(); }
}
