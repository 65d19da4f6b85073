package java.util;

import java.util.concurrent.atomic.AtomicLong;

/** The API fixes the generator, so a seed gives the same numbers as on any JDK. */
public class Random {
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

    public int nextInt(int origin, int bound) { return (int) nextLong(origin, bound); }
    public long nextLong(long bound) { return nextLong(0, bound); }

    /** The API fixes no sequence for the draws from a range. */
    public long nextLong(long origin, long bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        long span = bound - origin;
        while (true) {
            long draw = nextLong() >>> Long.numberOfLeadingZeros(span);
            if (Long.compareUnsigned(draw, span) < 0) return origin + draw;
        }
    }
}
