import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Kind;
import gate.Threads;

/** Three threads sleep once each. The agent looks for the sleeps in the VM's flight recording. */
public class FlightRecording {
    public static void main(String[] args) {
        Gate.run(() -> {
            napOn(PLATFORM, "platform", FlightRecording::nap);
            napOn(VIRTUAL, "virtual", FlightRecording::nap);
            napOn(VIRTUAL, "pinned", FlightRecording::napPinned);
        });
    }

    /** Longer than the 20 ms below which the JDK's default settings record no sleep. */
    private static void nap() {
        try {
            Thread.sleep(30);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void napOn(Kind kind, String scope, Runnable nap) {
        Gate.scope(scope, () -> {
            Thread sleeper = kind.newThread("sleeper", () -> {
                nap.run();
                noteNap(scope, kind == VIRTUAL ? Threads.needCarrier("carrier") : null);
            });
            sleeper.start();
            Threads.join(sleeper);
        });
    }

    private static native void napPinned();

    private static native void noteNap(String scope, Thread carrier);
}
