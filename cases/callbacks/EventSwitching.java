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

    enum Change {
        ON("on"),
        ON_GLOBALLY("on-globally"),
        OFF("off"),
        /** The event stays enabled, and its breakpoint or watch is cleared. */
        CLEARED("cleared");

        final String id;

        Change(String id) {
            this.id = id;
        }

        boolean isOn() {
            return this == ON || this == ON_GLOBALLY;
        }
    }

    static final class Switcher implements Occasion.Director {
        private final Place place;
        private final Change change;
        private volatile boolean hasArrived;
        private volatile boolean isReleased;

        Switcher(Place place, Change change) {
            this.place = place;
            this.change = change;
        }

        String id() {
            return place.id + "-" + change.id;
        }

        @Override
        public void before() {
            if (!change.isOn()) {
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
            play(kind, occasion, new Switcher(Place.OWN, Change.ON));
            play(kind, occasion, new Switcher(Place.OWN, Change.OFF));
            return;
        }
        for (Place place : Place.values()) {
            play(kind, occasion, new Switcher(place, Change.ON));
        }
        for (Place place : new Place[] {Place.OWN, Place.RUNNING}) {
            play(kind, occasion, new Switcher(place, Change.ON_GLOBALLY));
            play(kind, occasion, new Switcher(place, Change.OFF));
        }
        if (occasion.id.startsWith("Breakpoint/") || occasion.id.startsWith("Field")) {
            for (Place place : new Place[] {Place.RUNNING, Place.PARKED}) {
                play(kind, occasion, new Switcher(place, Change.CLEARED));
            }
        }
    }

    private static void play(Kind kind, Occasion occasion, Switcher switcher) {
        Change change = switcher.change;
        choose(switcher.place == Place.OWN, change.isOn(), change == Change.ON_GLOBALLY, change == Change.CLEARED);
        if (occasion.trial(switcher.id(), kind, switcher)) {
            report(switcher.id());
        }
    }

    /** The agent calls this from {@link #callBack}. */
    private static void inUpcall() {
        flip(Thread.currentThread());
    }

    private static native void choose(boolean inOwnFrame, boolean isOn, boolean isGlobal, boolean isWithdrawal);

    private static native void switchOnBeforehand(Thread target);

    /** Makes the switch that was chosen. */
    private static native void flip(Thread target);

    private static native void callBack();

    private static native void stayInNative();

    private static native boolean isInNative();

    private static native void release();

    private static native void report(String trial);
}
