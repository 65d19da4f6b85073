import gate.Gate;
import gate.GuestLoader;
import gate.Named;
import gate.Threads;

/** What holds for a walk of the whole heap, and the two references of a class that a loader gives it. */
public class HeapWalkOrder {
    static final class Counter {
        volatile long count;
    }

    private static final Counter LEADER = new Counter();
    private static final Counter FOLLOWER = new Counter();
    private static volatile boolean isDone;

    public static void main(String[] args) {
        Gate.run(() -> {
            GuestLoader loader = new GuestLoader();
            Class<?> signed = loader.copy(GuestLoader.Guest.class);
            Class<?> unsigned = loader.copy(GuestLoader.Visitor.class);
            Object signer = new Named("signer");
            loader.sign(signed, signer);
            // A VM may leave out the references of a class that it has not linked.
            Class.forName(signed.getName(), true, loader);
            Class.forName(unsigned.getName(), true, loader);
            Gate.scope("class", () -> followClasses(new Object[] {
                "signed", signed, "unsigned", unsigned, "domain", loader.domain, "signer", signer}));
            Gate.scope("order", HeapWalkOrder::walkWholeHeap);
            Gate.scope("still", HeapWalkOrder::walkBesideWriter);
        });
    }

    /** At any one moment the two counters are equal, or the leader is ahead by one. */
    private static void walkBesideWriter() {
        Thread writer = Threads.platform("writer", () -> {
            while (!isDone) {
                LEADER.count++;
                FOLLOWER.count++;
                pause();
            }
        });
        writer.start();
        try {
            Gate.await("the writer to count", () -> FOLLOWER.count > 0);
            readCounters(new Object[] {LEADER, FOLLOWER}, Counter.class);
        } finally {
            isDone = true;
        }
        Threads.join(writer);
    }

    private static native void followClasses(Object[] labelsAndObjects);

    private static native void walkWholeHeap();

    private static native void readCounters(Object[] counters, Class<?> type);

    private static native void pause();
}
