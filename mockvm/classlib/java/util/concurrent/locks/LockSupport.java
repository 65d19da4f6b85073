package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;

public final class LockSupport {
    private LockSupport() {}

    /** Zero is for ever. */
    private static native void park0(long nanos);
    public static native void unpark(Thread thread);

    public static Object getBlocker(Thread thread) { return thread.parkBlocker; }
    public static void park() { park0(0); }
    public static void park(Object blocker) { parkOn(blocker, 0); }
    public static void parkUntil(long epochMillis) { parkUntil(null, epochMillis); }

    public static void parkNanos(long nanos) {
        if (nanos > 0) park0(nanos);
    }

    public static void parkNanos(Object blocker, long nanos) {
        if (nanos > 0) parkOn(blocker, nanos);
    }

    public static void parkUntil(Object blocker, long epochMillis) {
        long now = System.currentTimeMillis();
        // A deadline that has passed still uses up the permit.
        parkOn(blocker, epochMillis > now ? TimeUnit.MILLISECONDS.toNanos(epochMillis - now) : 1);
    }

    private static void parkOn(Object blocker, long nanos) {
        Thread self = Thread.currentThread();
        self.parkBlocker = blocker;
        try {
            park0(nanos);
        } finally {
            self.parkBlocker = null;
        }
    }
}
