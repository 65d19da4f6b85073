package java.util.concurrent;

import java.util.Random;

/** One generator serves all threads. */
@SuppressWarnings("serial")
public final class ThreadLocalRandom extends Random {
    private static final ThreadLocalRandom SHARED = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() { return SHARED; }

    public void setSeed(long seed) { throw new UnsupportedOperationException(); }
}
