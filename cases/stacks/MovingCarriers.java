import gate.Gate;
import gate.Threads;
import java.util.function.Consumer;

/** Two virtual threads take turns on one carrier while the main thread samples that carrier. */
public class MovingCarriers {
    private static final Object LOCK = new Object();

    private static volatile int laps;
    private static volatile boolean done;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("yielding", () -> play(MovingCarriers::work, MovingCarriers::sample));
            Gate.scope("locking", () -> play(MovingCarriers::workLocked, carrier -> sampleMonitor(carrier, LOCK)));
        });
    }

    private static void play(Runnable work, Consumer<Thread> sampler) {
        Threads.requireCarriers();
        done = false;
        laps = 0;
        Thread second = Threads.virtual("second", work);
        Thread first = Threads.virtual("first", () -> {
            second.start(); // Started by a platform thread, it could starve behind this one.
            work.run();
        });
        first.start();
        try {
            Gate.await("a lap", () -> laps != 0);
            Thread carrier = Threads.needCarrier("");
            if (carrier != null) {
                sampler.accept(carrier);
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

    /** Where a monitor does not pin, the thread unmounts while it holds it, and the other contends. */
    private static void workLocked() {
        while (!done) {
            synchronized (LOCK) {
                laps++;
                Thread.yield();
            }
            Thread.yield();
        }
    }

    private static native void sample(Thread carrier);

    private static native void sampleMonitor(Thread carrier, Object lock);
}
