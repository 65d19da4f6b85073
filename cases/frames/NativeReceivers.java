import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;

public class NativeReceivers {
    /** Enough for a VM to give a native method compiled code to call it through, with another kind of frame. */
    private static final int WARM_UP_CALLS = 1000;

    public static void main(String[] args) {
        Gate.run(() -> {
            warmUpWait();
            Situations.of(PLATFORM, VIRTUAL).in(State.PARKED, State.WAITING, State.PINNED_WAITING).suspended().run();
        });
    }

    private static void warmUpWait() throws InterruptedException {
        Object unlocked = new Object();
        for (int call = 0; call < WARM_UP_CALLS; call++) {
            try {
                unlocked.wait();
            } catch (IllegalMonitorStateException expected) {
                // This is the quickest way through the native method.
            }
        }
    }
}
