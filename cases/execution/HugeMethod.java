import gate.Gate;
import gate.Kind;

public class HugeMethod {
    private static final RuntimeException OWN = new RuntimeException();

    private static int watched;
    private static int padding;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("tables", HugeMethod::checkTables);
            Gate.onThread(Kind.PLATFORM, HugeMethod::play);
            Gate.onThread(Kind.VIRTUAL, HugeMethod::play);
        });
    }

    private static void play() {
        if (watch()) {
            huge(false, true);
            checkEventsAndClear();
            huge(false, false);
            checkCleared();
        }
    }

    /** The compiler copies a finally block, so each level doubles the code that is jumped over, to 50 KB. */
    private static void huge(boolean isPadded, boolean probes) {
        if (isPadded) {
            try { padding++; } finally { try { padding++; } finally { try { padding++; } finally {
            try { padding++; } finally { try { padding++; } finally { try { padding++; } finally {
            try { padding++; } finally { try { padding++; } finally { try { padding++; } finally {
            try { padding++; } finally { try { padding++; } finally { padding++; } } } } } } } } } } }
        }
        watched++;
        try {
            throw OWN;
        } catch (RuntimeException expected) {
            // Reaching the handler is the event.
        }
        boolean last = probes;
        if (last) {
            checkFrames();
        }
    }

    private static native void checkTables();

    /** Enables the events of execution for this thread, with a breakpoint at the end of `huge`. */
    private static native boolean watch();

    private static native void checkFrames();

    private static native void checkEventsAndClear();

    private static native void checkCleared();
}
