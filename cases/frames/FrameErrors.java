import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Situations;
import gate.State;
import gate.Threads;

public class FrameErrors {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("arguments", () -> new FrameErrors().call(1, 2, 3, 4, "no thread"));
            Situations.of(PLATFORM, VIRTUAL).in(State.AT_EVENT, State.IN_NATIVE, State.PARKED).suspended().run();
            Situations.of(PLATFORM, VIRTUAL).in(State.SELF_NULL, State.NEW, State.TERMINATED).run();
            Gate.scope("agent-thread", () -> {
                Thread thread = new Thread("agent");
                runAgentThread(thread);
                Threads.join(thread);
            });
        });
    }

    private void call(int i, long l, float f, double d, Object o) {
        passBadArguments(o);
    }

    private static native void passBadArguments(Object noThread);

    private static native void runAgentThread(Thread unstarted);
}
