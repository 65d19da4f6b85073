import gate.Gate;
import gate.Stops;
import gate.Threads;

public class ChangesAtEvents {
    private static final String[] EVENTS = {
        "entry", "step", "field-access", "field-modification", "exception", "catch", "exit",
    };
    private static final String[] CHANGES = {"PopFrame", "ForceEarlyReturnInt", "SetLocalInt", "StopThread"};
    private static final RuntimeException OWN = new RuntimeException();

    private static int watched;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (String event : EVENTS) {
                for (String change : CHANGES) {
                    Stops.play(event + "/" + change, () -> call(event));
                }
            }
            Gate.scope("virtual/any-event", ChangesAtEvents::sumUp);
        });
    }

    private static String call(String event) {
        String outcome;
        try {
            stopAt(event, new Error(), Threads.isVirtual(Thread.currentThread()));
            outcome = "returned " + subject(1);
            // An exception from StopThread is asynchronous, so a VM may let the thread go on for a little.
            for (int lap = 0; lap < 100 && isStopPending(); lap++) {
                Thread.yield();
            }
            if (isStopAccepted()) {
                Gate.awaitStop();
            }
        } catch (Error sent) {
            outcome = "stopped";
        }
        return outcome + ", entries " + finish();
    }

    /** Raises each of the events. */
    private static int subject(int argument) {
        watched++;
        try {
            throw OWN;
        } catch (RuntimeException expected) {
            return argument;
        }
    }

    /** The first such event in `subject` is a stop. StopThread then sends the error. */
    private static native void stopAt(String event, Error error, boolean onVirtual);

    /** Prints whether each function worked on a virtual thread at any of the events. */
    private static native void sumUp();

    private static native boolean isStopPending();

    private static native boolean isStopAccepted();

    /** Disables the events, and returns how often `subject` was entered. */
    private static native int finish();
}
