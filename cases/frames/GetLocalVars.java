import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Threads;

public class GetLocalVars {
    public static void main(String[] args) {
        Gate.run(() -> {
            readOn(Kind.PLATFORM);
            readOn(Kind.VIRTUAL);
        });
    }

    private static void readOn(Kind kind) {
        Gate.scope(kind.id, () -> {
            Thread thread = kind.newThread("reader",
                    () -> m((byte) -77, new Named("argument"), 4294967296.25, 0x12345678));
            thread.start();
            Threads.join(thread);
        });
    }

    /** The arguments are in slots 0, 1, 2 and 4. Slot 5 is unassigned during the reads. */
    static synchronized int m(byte b, Object o, double d, int i) {
        readLocals();
        int sum = b + o.hashCode() + (int) d + i;
        return sum;
    }

    private static native void readLocals();
}
