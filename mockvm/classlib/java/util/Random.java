package java.util;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;

/** The API fixes the generator, so a seed gives the same numbers as on any JDK. */
@SuppressWarnings("serial")
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5deece66dL;
    private static final long INCREMENT = 11;
    private static final int STATE_BITS = 48;
    private static final AtomicLong UNSEEDED_COUNT = new AtomicLong();

    private final AtomicLong state = new AtomicLong();

    /** The clock is virtual, so the VM's seed decides this one too. */
    public Random() { this(System.nanoTime() + UNSEEDED_COUNT.incrementAndGet() * 0x9e3779b97f4a7c15L); }
    public Random(long seed) { state.set(seed ^ MULTIPLIER); }

    public void setSeed(long seed) { state.set(seed ^ MULTIPLIER); }

    protected int next(int bits) {
        while (true) {
            long old = state.get();
            long update = old * MULTIPLIER + INCREMENT & (1L << STATE_BITS) - 1;
            if (state.compareAndSet(old, update)) return (int) (update >>> STATE_BITS - bits);
        }
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) * 0x1p-24f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1p-53; }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & bound - 1) == 0) return (int) ((long) bound * next(31) >> 31);
        while (true) {
            int draw = next(31);
            boolean inWholeBlock = draw - draw % bound <= Integer.MAX_VALUE - (bound - 1);
            if (inWholeBlock) return draw % bound;
        }
    }

    /** Draws as a JDK does, though the API fixes no sequence for a range. */
    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int span = bound - origin;
        while (true) {
            int draw = nextInt();
            if ((span & span - 1) == 0) return origin + (draw & span - 1);
            if (span < 0 && draw >= origin && draw < bound) return draw;
            int offset = (draw >>> 1) % span;
            boolean inWholeBlock = (draw >>> 1) - offset <= Integer.MAX_VALUE - (span - 1);
            if (span > 0 && inWholeBlock) return origin + offset;
        }
    }
    public long nextLong(long bound) { return nextLong(0, bound); }

    public long nextLong(long origin, long bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        long span = bound - origin;
        while (true) {
            long draw = nextLong();
            if ((span & span - 1) == 0) return origin + (draw & span - 1);
            if (span < 0 && draw >= origin && draw < bound) return draw;
            long offset = (draw >>> 1) % span;
            boolean inWholeBlock = (draw >>> 1) - offset <= Long.MAX_VALUE - (span - 1);
            if (span > 0 && inWholeBlock) return origin + offset;
        }
    }
}
