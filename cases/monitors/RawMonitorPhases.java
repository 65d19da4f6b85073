import gate.Gate;
import gate.Threads;

public class RawMonitorPhases {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("main", () -> {
                Thread other = Threads.platform("other", RawMonitorPhases::enterHeldMonitor);
                other.start();
                releaseHeldMonitor();
                Threads.join(other);
            });
            Gate.scope("collection", RawMonitorPhases::collect);
        });
    }

    private static native void enterHeldMonitor();

    private static native void releaseHeldMonitor();

    private static native void collect();
}
