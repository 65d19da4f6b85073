import gate.Gate;
import gate.Stops;
import gate.Threads;

public class StopsInCallbacks {
    private static final Object LOCK = new Object();
    private static final RuntimeException OWN = new RuntimeException();
    private static final int WARM_UP_CALLS = 3;
    private static final int MOST_LAPS = 100;

    private static volatile boolean isLocked;
    private static volatile int entries;

    public static void main(String[] args) {
        Gate.run(() -> {
            // A method that is compiled before it has run may fall back to the interpreter in its first calls.
            for (int call = 0; call < WARM_UP_CALLS; call++) {
                raise();
                enter();
            }
            Stops.play("exception", () -> tell(false, StopsInCallbacks::raise));
            Stops.play("contended-enter", StopsInCallbacks::contend);
        });
    }

    private static String contend() {
        isLocked = false;
        Thread owner = Threads.platform("owner", () -> {
            synchronized (LOCK) {
                isLocked = true;
                Gate.eventually(StopsInCallbacks::isEventOver);
            }
        });
        prepare();
        owner.start();
        Gate.await("the owner to lock", () -> isLocked);
        String outcome = tell(true, StopsInCallbacks::enter);
        Threads.join(owner);
        return outcome;
    }

    private static String tell(boolean isOfMonitor, Runnable subject) {
        try {
            stopAt(isOfMonitor, new Error());
            subject.run();
            // The exception is asynchronous, so a VM may let the thread go on for a little.
            for (int lap = 0; lap < MOST_LAPS; lap++) {
                Thread.yield();
            }
            if (isStopAccepted() && !isDeliveredInCallback()) {
                Gate.awaitStop();
            }
            return isDeliveredInCallback() ? "thrown in the callback, and ended there" : "went on";
        } catch (Error sent) {
            return "stopped";
        } finally {
            finish();
        }
    }

    private static void raise() {
        try {
            throw OWN;
        } catch (RuntimeException expected) {
            entries++;
        }
    }

    private static void enter() {
        synchronized (LOCK) {
            entries++;
        }
    }

    /** Until the next callback returns, isEventOver is false. */
    private static native void prepare();

    private static native boolean isEventOver();

    /** The thread's next such event is a stop, at which StopThread sends the error. */
    private static native void stopAt(boolean isOfMonitor, Error error);

    private static native boolean isDeliveredInCallback();

    private static native boolean isStopAccepted();

    private static native void finish();
}
