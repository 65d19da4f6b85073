import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;

public class GetThreadState {
    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).suspendedOrNot().interruptedOrNot().run();
            Situations.of(CARRIER).in(State.RUNNING, State.PINNED_PARKED).suspendedOrNot().run();
            reportInvariants();
            checkArguments();
        });
    }

    private static native void reportInvariants();

    private static native void checkArguments();
}
