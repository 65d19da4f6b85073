import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;
import java.util.ArrayList;

public class MonitorSituations {
    public static void main(String[] args) {
        ArrayList<State> others = new ArrayList<>();
        for (State state : State.values()) {
            if (state != State.RUNNING) {
                others.add(state);
            }
        }
        Gate.run(() -> {
            runIn(others.toArray(new State[0]));
            // Last, because a VM that cannot stop a spinning thread hangs in each of these checks, and
            // the driver gives a launch up after a few hangs.
            runIn(State.RUNNING);
        });
    }

    private static void runIn(State... states) {
        Situations.of(PLATFORM, VIRTUAL).in(states).run();
        Situations.of(PLATFORM, VIRTUAL).in(states).locking().suspendedOrNot().run();
        Situations.of(CARRIER).in(states).locking().run();
    }
}
