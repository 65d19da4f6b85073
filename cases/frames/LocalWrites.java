import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;

public class LocalWrites {
    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).suspended().run();
            Situations.of(PLATFORM, VIRTUAL)
                    .in(State.SELF, State.SELF_NULL, State.RUNNING, State.AT_EVENT, State.PARKED).run();
        });
    }
}
