import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;
import java.util.ArrayList;

public class SuspendThread {
    public static void main(String[] args) {
        ArrayList<State> states = new ArrayList<>();
        for (State state : State.values()) {
            if (state != State.SELF && state != State.SELF_NULL) {
                states.add(state);
            }
        }
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).in(states.toArray(new State[0])).run();
            Situations.of(CARRIER).in(State.RUNNING, State.IN_NATIVE, State.PINNED_PARKED).run();
        });
    }
}
