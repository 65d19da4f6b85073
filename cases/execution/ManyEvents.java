import gate.Gate;
import gate.Kind;
import java.lang.reflect.Array;

public class ManyEvents {
    private static final RuntimeException OWN = new RuntimeException();

    private static int watched;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.onThread(Kind.PLATFORM, ManyEvents::play);
            Gate.onThread(Kind.VIRTUAL, ManyEvents::play);
        });
    }

    private static void play() {
        if (!watch()) {
            return;
        }
        for (int lap = 0; lap < Gate.MANY; lap++) {
            beginLap(lap);
            subject();
        }
        check();
    }

    /** Raises each of the events once. */
    private static void subject() {
        watched++;
        askForPopAndRebind();
        Array.newInstance(ManyEvents.class, 0, 0);
        try {
            throw OWN;
        } catch (RuntimeException expected) {
            // Reaching the handler is the event.
        }
    }

    private static native boolean watch();

    private static native void beginLap(int lap);

    private static native void askForPopAndRebind();

    private static native void rebound();

    private static native void check();
}
