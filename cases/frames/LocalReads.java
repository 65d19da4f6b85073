import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;

public class LocalReads {
    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL, CARRIER).suspended().run();
            Situations.of(PLATFORM, VIRTUAL).in(State.SELF, State.SELF_NULL, State.RUNNING, State.IN_NATIVE,
                    State.AT_EVENT, State.YIELDED, State.PARKED, State.PINNED_PARKED, State.BLOCKED).run();
        });
    }
}
