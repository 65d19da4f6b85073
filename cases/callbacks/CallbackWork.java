import gate.Gate;
import gate.GuestLoader;
import gate.Kind;
import gate.Named;
import gate.Occasion;
import java.lang.reflect.Array;

/** In the callback of each occasion, the agent does each kind of work. */
public class CallbackWork {
    /** What the callbacks call. The expected file names bytecode indices of these methods. */
    static final class Errands {
        static final class Mishap extends RuntimeException {
            private static final long serialVersionUID = 1;

            Mishap() {
                super(null, null, false, false);
            }
        }

        static final class Item {}

        static final Object DOOR = new Named("door");
        static long tally = 5;

        static {
            // Loads the originals of the guests, so that only copies are loaded during a check.
            GuestLoader.arrived = null;
        }

        static long wide() {
            return 0x0807060504030201L;
        }

        static double real() {
            return 0.75;
        }

        static Object calls() {
            return wide() + real() > 0 ? DOOR : null;
        }

        static Object allocates() {
            return new Named(new StringBuilder("fre").append("sh").toString());
        }

        static Object loads() throws ClassNotFoundException {
            return GuestLoader.newVisitor().apply(DOOR);
        }

        static long fails() {
            throw new Mishap();
        }

        static Object recovers() {
            try {
                return fails();
            } catch (Mishap expected) {
                return DOOR;
            }
        }

        static Object steps() {
            wide();
            return DOOR;
        }

        static Object counts() {
            tally = tally;
            return DOOR;
        }

        static Object waits() throws InterruptedException {
            synchronized (DOOR) {
                DOOR.wait(1);
            }
            return DOOR;
        }

        static Object reflects() {
            return Array.newInstance(Item.class, new int[] {2}) instanceof Item[] ? DOOR : null;
        }
    }

    private static final Occasion.Director LISTENER = new Occasion.Director() {
        @Override
        public void before() {
            listen(Thread.currentThread());
        }
    };

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                for (Occasion occasion : Occasion.values()) {
                    occasion.inScope(kind, () -> doEachWork(kind, occasion));
                }
            }
        });
    }

    private static void doEachWork(Kind kind, Occasion occasion) {
        String work;
        for (int index = 0; (work = chooseWork(index)) != null; index++) {
            if (!work.isEmpty()) {
                report(occasion.trial(work, kind, LISTENER));
            }
        }
    }

    /** The name of the work; empty if it does not apply to the occasion, and null after the last. */
    private static native String chooseWork(int index);

    private static native void listen(Thread target);

    private static native void report(boolean hasRun);
}
