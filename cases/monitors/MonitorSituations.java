import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;

public class MonitorSituations {
    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).run();
            Situations.of(PLATFORM, VIRTUAL).locking().suspendedOrNot().run();
            Situations.of(CARRIER).locking().run();
        });
    }
}
