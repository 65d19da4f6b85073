import gate.Gate;
import gate.Kind;
import java.lang.reflect.Array;

public class HeapEvents {
    private static final int ARRAYS = 2000;
    private static final int ARRAY_BYTES = 4096;

    /** The class of every allocation that the agent watches for. */
    static final class Probe {}

    private static volatile Object sink;

    private static native void checkCollection();
    private static native void checkErrors();
    private static native boolean watchSamples(int interval, boolean enable);
    private static native void reportSamples(String id, int allocated);
    private static native boolean watchVmAllocations(boolean enable);
    private static native void allocateThroughJni(Class<?> component);
    private static native void reportVmAllocations(String id);
    private static native boolean watchExhaustion(boolean enable);
    private static native void reportExhaustion(String id);

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("collection", HeapEvents::checkCollection);
            Gate.scope("errors", HeapEvents::checkErrors);
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.onThread(kind, () -> {
                    sample();
                    allocateInVm();
                    exhaust();
                });
            }
        });
    }

    private static void allocateArrays(int count) {
        for (int i = 0; i < count; i++) {
            sink = new short[ARRAY_BYTES / 2];
        }
    }

    private static void sample() {
        sample("every", 0, true);
        sample("some", 8 * ARRAY_BYTES, true);
        sample("disabled", 0, false);
    }

    private static void sample(String id, int interval, boolean enable) {
        if (!watchSamples(interval, enable)) {
            return;
        }
        // A new interval may take some allocations to come into force.
        for (int i = 0; i < ARRAYS; i++) {
            sink = new byte[ARRAY_BYTES];
        }
        allocateArrays(ARRAYS);
        reportSamples(id, ARRAYS);
    }

    private static void allocateInVm() {
        if (!watchVmAllocations(true)) {
            return;
        }
        sink = Array.newInstance(Probe.class, 3);
        reportVmAllocations("reflection");
        sink = new Probe[3];
        reportVmAllocations("bytecode");
        allocateThroughJni(Probe.class);
        reportVmAllocations("jni");
        watchVmAllocations(false);
        sink = Array.newInstance(Probe.class, 3);
        reportVmAllocations("disabled");
    }

    private static void exhaust() {
        for (boolean enable : new boolean[] {true, false}) {
            if (!watchExhaustion(enable)) {
                return;
            }
            try {
                sink = new long[32 << 20];
                Gate.blocked("the heap has room for 256 MB");
            } catch (OutOfMemoryError expected) {
                reportExhaustion(enable ? "heap" : "disabled");
            }
        }
    }
}
