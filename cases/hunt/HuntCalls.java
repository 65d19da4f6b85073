import java.util.concurrent.locks.LockSupport;

/** The Java code that an actor calls for a line such as "do throw". */
final class HuntCalls {
    static Object made;

    /** A callback may come anywhere, also where the thread could not load a class. */
    static void warmUp() {
        doCall();
        doAllocate();
        doLock();
        try {
            doThrow();
        } catch (IllegalStateException expected) {
            // Only its class was wanted.
        }
    }

    static void doCall() { made = HuntCalls.class; }

    static void doThrow() { throw new IllegalStateException(); }

    static void doAllocate() { made = new byte[64 * 1024]; }

    static void doLock() { synchronized (new int[0]) { doCall(); } }

    static void doYield() { Thread.yield(); }

    static void doPark() { LockSupport.parkNanos(10_000); }

    static void doLoad() throws ClassNotFoundException { HuntLoader.loadAndRun(); }
}
