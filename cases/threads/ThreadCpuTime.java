import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Actor;
import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.State;

public class ThreadCpuTime {
    private static final int STEPS = 2000;

    private static volatile int sink;

    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).in(State.NEW, State.TERMINATED, State.RUNNING, State.IN_NATIVE,
                    State.PARKED, State.BLOCKED, State.SELF, State.SELF_NULL).suspendedOrNot().run();
            Gate.scope("timers", ThreadCpuTime::checkTimers);
            Gate.scope("platform/working", () -> measure(PLATFORM));
            Gate.scope("virtual/working", () -> measure(VIRTUAL));
            Gate.scope("arguments", ThreadCpuTime::checkArguments);
        });
    }

    private static void measure(Kind kind) {
        Actor idle = new Actor(kind, "idle").start();
        Actor busy = new Actor(kind, "busy").start();
        busy.run(() -> checkWork(idle.thread));
        checkRemembered(busy.thread);
        busy.finish();
        idle.finish();
    }

    /** The agent calls this to use up time. */
    private static void work() {
        for (int i = 0; i < STEPS; i++) {
            sink++;
        }
    }

    private static native void checkTimers();

    private static native void checkWork(Thread idle);

    private static native void checkRemembered(Thread busy);

    private static native void checkArguments();
}
