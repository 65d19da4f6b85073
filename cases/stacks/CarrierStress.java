import gate.Gate;
import gate.Threads;

/** Two virtual threads take turns on one carrier while the main thread samples its stack. */
public class CarrierStress {
    // A part of a transition can be as short as a hundredth of a lap, and one run should meet it.
    private static final int SAMPLES = 2000;
    private static final int SAMPLES_PER_SUSPENSION = 20;

    private static volatile int laps;
    private static volatile boolean done;

    public static void main(String[] args) {
        Gate.run(() -> Gate.scope("yielding", CarrierStress::play));
    }

    private static void play() {
        Threads.requireCarriers();
        Thread second = Threads.virtual("second", CarrierStress::work);
        Thread first = Threads.virtual("first", () -> {
            second.start(); // Started by a platform thread, it could starve behind this one.
            work();
        });
        first.start();
        try {
            awaitLap();
            Thread carrier = Threads.needCarrier("");
            if (carrier == null) {
                return;
            }
            for (int i = 1; i <= SAMPLES && sample(carrier, i % SAMPLES_PER_SUSPENSION == 0); i++) {
                awaitLap();
            }
            report();
        } finally {
            done = true;
        }
        Threads.join(first);
        Threads.join(second);
    }

    /** Without it, a carrier that has no core to run on would give the same sample many times. */
    private static void awaitLap() {
        int before = laps;
        Gate.await("a lap", () -> laps != before);
    }

    /** It yields by itself, since a VM may leave older frames behind when it mounts a thread. */
    private static void work() {
        while (!done) {
            laps++;
            Thread.yield();
        }
    }

    /** Whether the carrier showed only its own frames, with its passengers free or suspended. */
    private static native boolean sample(Thread carrier, boolean suspending);

    private static native void report();
}
