import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;

public class InterruptThread {
    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).suspendedOrNot().run();
            Situations.of(CARRIER).in(State.RUNNING).run();
            Gate.scope("arguments", () -> checkArguments(Thread.currentThread()));
        });
    }

    private static native void checkArguments(Thread valid);
}
