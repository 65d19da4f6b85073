import gate.Gate;
import gate.Kind;
import gate.Occasion;
import java.util.concurrent.locks.LockSupport;

/** An event is switched just before it would occur, while the frame that raises it is already running. */
public class EventSwitching {
    /** Where the target is at the moment of the switch. It makes the call itself in the first two. */
    enum Place {
        OWN("own"),
        UPCALL("upcall"),
        RUNNING("running"),
        IN_NATIVE("in-native"),
        PARKED("parked");

        final String id;

        Place(String id) {
            this.id = id;
        }
    }

    static final class Switcher implements Occasion.Director {
        private final Place place;
        private final boolean isOn;
        private final boolean isGlobal;
        private volatile boolean hasArrived;
        private volatile boolean isReleased;

        Switcher(Place place, boolean isOn, boolean isGlobal) {
            this.place = place;
            this.isOn = isOn;
            this.isGlobal = isGlobal;
        }

        String id() {
            return place.id + (isOn ? "-on" : "-off") + (isGlobal ? "-globally" : "");
        }

        @Override
        public void before() {
            if (!isOn) {
                switchOnBeforehand(Thread.currentThread());
            }
        }

        @Override
        public void atSwitchingPoint() {
            if (place == Place.UPCALL) {
                callBack();
            } else if (place == Place.IN_NATIVE) {
                stayInNative();
            } else {
                hasArrived = true;
                while (!isReleased) {
                    if (place == Place.PARKED) {
                        LockSupport.park();
                    }
                }
            }
        }

        @Override
        public void meanwhile(Thread target) {
            if (place == Place.OWN || place == Place.UPCALL) {
                return;
            }
            try {
                Gate.await("the target to reach the switching point", () -> isInPlace(target));
                flip(target);
            } finally {
                isReleased = true;
                release();
                LockSupport.unpark(target);
            }
        }

        private boolean isInPlace(Thread target) {
            if (place == Place.IN_NATIVE) {
                return isInNative();
            }
            return hasArrived && (place == Place.RUNNING || target.getState() == Thread.State.WAITING);
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                for (Occasion occasion : Occasion.values()) {
                    // A start precedes every frame, and sampling need not begin at once.
                    if (occasion != Occasion.START && occasion != Occasion.VIRTUAL_START
                            && occasion != Occasion.SAMPLE) {
                        occasion.inScope(kind, () -> switchInEachPlace(kind, occasion));
                    }
                }
            }
        });
    }

    private static void switchInEachPlace(Kind kind, Occasion occasion) {
        // One VM crashes in each such trial under its compiler, and every crash costs a launch.
        if (occasion.id.contains("/jni")) {
            play(kind, occasion, new Switcher(Place.OWN, true, false));
            play(kind, occasion, new Switcher(Place.OWN, false, false));
            return;
        }
        for (Place place : Place.values()) {
            play(kind, occasion, new Switcher(place, true, false));
        }
        for (Place place : new Place[] {Place.OWN, Place.RUNNING}) {
            play(kind, occasion, new Switcher(place, true, true));
            play(kind, occasion, new Switcher(place, false, false));
        }
    }

    private static void play(Kind kind, Occasion occasion, Switcher switcher) {
        choose(switcher.place == Place.OWN, switcher.isOn, switcher.isGlobal);
        if (occasion.trial(switcher.id(), kind, switcher)) {
            report(switcher.id());
        }
    }

    /** The agent calls this from {@link #callBack}. */
    private static void inUpcall() {
        flip(Thread.currentThread());
    }

    private static native void choose(boolean inOwnFrame, boolean isOn, boolean isGlobal);

    private static native void switchOnBeforehand(Thread target);

    /** Makes the switch that was chosen. */
    private static native void flip(Thread target);

    private static native void callBack();

    private static native void stayInNative();

    private static native boolean isInNative();

    private static native void release();

    private static native void report(String trial);
}
