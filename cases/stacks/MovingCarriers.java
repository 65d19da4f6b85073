import gate.Gate;
import gate.Threads;

/** Two virtual threads take turns on one carrier while the main thread samples that carrier. */
public class MovingCarriers {
    private static volatile int laps;
    private static volatile boolean done;

    public static void main(String[] args) {
        Gate.run(() -> Gate.scope("yielding", MovingCarriers::play));
    }

    private static void play() {
        Threads.requireCarriers();
        Thread second = Threads.virtual("second", MovingCarriers::work);
        Thread first = Threads.virtual("first", () -> {
            second.start(); // Started by a platform thread, it could starve behind this one.
            work();
        });
        first.start();
        try {
            Gate.await("a lap", () -> laps != 0);
            Thread carrier = Threads.needCarrier("");
            if (carrier != null) {
                sample(carrier);
            }
        } finally {
            done = true;
        }
        Threads.join(first);
        Threads.join(second);
    }

    private static void work() {
        while (!done) {
            laps++;
            Thread.yield();
        }
    }

    private static native void sample(Thread carrier);
}
