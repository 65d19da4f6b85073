import gate.Gate;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

public class Environments {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("live", Environments::versions);
            Gate.scope("storage", Environments::storage);
            Gate.scope("attachment", Environments::attachment);
            Gate.scope("hand-over", () -> {
                Thread parked = Threads.platform("parked", () -> {
                    while (true) {
                        LockSupport.park();
                    }
                });
                parked.start();
                Gate.await("the thread to park", () -> parked.getState() == Thread.State.WAITING);
                handOver(parked);
            });
        });
    }

    private static native void versions();

    private static native void storage();

    private static native void attachment();

    private static native void handOver(Thread parked);
}
