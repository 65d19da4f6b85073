import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;
import static gate.State.AT_EVENT;
import static gate.State.IN_NATIVE;
import static gate.State.PARKED;
import static gate.State.PINNED_PARKED;
import static gate.State.RUNNING;
import static gate.State.SELF;
import static gate.State.SELF_NULL;

import gate.Gate;
import gate.Situations;

public class StackFromBottom {
    public static void main(String[] args) {
        Gate.run(() -> {
            // Some VMs crash on an unmounted thread. With only one, and that first, relaunching is cheap.
            Situations.of(VIRTUAL, PLATFORM).in(PARKED).suspended().run();
            Situations.of(PLATFORM, VIRTUAL, CARRIER)
                    .in(RUNNING, IN_NATIVE, AT_EVENT, PINNED_PARKED, SELF, SELF_NULL).suspendedOrNot().run();
        });
    }
}
