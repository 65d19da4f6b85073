import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Named;
import gate.Situations;
import gate.State;
import gate.Stops;
import gate.Target;

public class StopThread {
    /** The agent sends this one in the situations. */
    static final Throwable SENT = new IllegalStateException("sent");

    /** Time for an exception that comes although the call was refused. */
    private static final int GRACE_YIELDS = 100;

    private static final Object MONITOR = new Named("monitor");

    public static void main(String[] args) {
        Gate.run(() -> {
            Target.beforeEnd = StopThread::spin;
            // Some VMs crash on a virtual thread that is not alive. With those first, relaunching is cheap.
            Situations.of(VIRTUAL, PLATFORM).in(State.NEW, State.TERMINATED).run();
            Situations.of(PLATFORM, VIRTUAL).alive().suspendedOrNot().run();
            Stops.play("caught", StopThread::catchChecked);
            Stops.play("unwound", StopThread::unwind);
        });
    }

    private static String catchChecked() {
        Exception checked = new Exception();
        try {
            Stops.here(checked);
            return spin();
        } catch (Exception e) {
            return e == checked ? "caught the same" : "caught " + e;
        }
    }

    private static String unwind() {
        StringBuilder trail = new StringBuilder();
        try {
            synchronized (MONITOR) {
                try {
                    Stops.here(new Error());
                    trail.append(spin() + ", ");
                } finally {
                    trail.append("finally");
                }
            }
        } catch (Error e) {
            trail.append(", caught, owner ").append(Thread.holdsLock(MONITOR));
        }
        return trail.toString();
    }

    private static String spin() {
        for (int lap = 0; lap < GRACE_YIELDS; lap++) {
            Thread.yield();
        }
        if (isStopAccepted()) {
            Gate.awaitStop();
        }
        return "not stopped";
    }

    /** Whether the last StopThread has succeeded. */
    private static native boolean isStopAccepted();
}
