import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Named;
import gate.Situations;
import gate.State;
import gate.Stops;
import gate.Threads;
import java.util.concurrent.locks.ReentrantLock;

public class PopFrame {
    private final Object monitor = new Named("monitor");
    private final ReentrantLock lock = new ReentrantLock();
    private int calls;
    private int outerCalls;
    private int finallies;

    private interface Counter {
        int count(int step);
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL).suspended().run();
            Situations.of(PLATFORM, VIRTUAL).in(State.RUNNING, State.AT_EVENT, State.SELF).run();
            Situations.of(CARRIER).in(State.AT_EVENT).suspended().run();
            Stops.play("arguments", () -> "before " + change(1, 1L << 40, 0.5, "a") + " after");
            Stops.play("receiver", () -> new PopFrame().callThroughInterface());
            Stops.play("constructor", () -> new Made(new PopFrame()).calls);
            Stops.play("locks", () -> new PopFrame().callLocking());
            Stops.play("finally", () -> new PopFrame().callGuarded());
            Stops.play("twice", () -> new PopFrame().callOuter());
            Stops.play("events", () -> new PopFrame().watched());
            Stops.play("native-caller", () -> callFromNative(new PopFrame()));
            Stops.play("only-frame", () -> new PopFrame().runAsOnlyFrame());
            Stops.playOnOwnVirtual("plain", () -> new PopFrame().counted());
        });
    }

    private static String change(int i, long l, double d, String s) {
        i++;
        l++;
        d++;
        s += "b";
        Stops.here(null);
        return i + " " + l + " " + d + " " + s;
    }

    private int counted() {
        calls++;
        Stops.here(null);
        return calls;
    }

    /** The operand below the call must survive too. */
    private int callThroughInterface() {
        Counter counter = new Counter() {
            private int total;

            @Override
            public int count(int step) {
                total += step;
                Stops.here(null);
                return total;
            }
        };
        return 1000 + calls + counter.count(7);
    }

    private static final class Made {
        final int calls;

        Made(PopFrame owner) {
            calls = ++owner.calls;
            Stops.here(null);
        }
    }

    private String callLocking() {
        boolean callerKeeps;
        synchronized (monitor) {
            locking();
            callerKeeps = Thread.holdsLock(monitor);
        }
        return "caller's " + callerKeeps + ", method's " + Thread.holdsLock(this) + ", blocks' "
                + (Thread.holdsLock(monitor) || Thread.holdsLock(lock)) + ", lock " + lock.getHoldCount();
    }

    private synchronized void locking() {
        lock.lock();
        synchronized (monitor) {
            synchronized (lock) {
                Stops.here(null);
            }
        }
    }

    private String callGuarded() {
        guarded();
        return "calls " + calls + ", finally " + finallies;
    }

    private void guarded() {
        try {
            calls++;
            Stops.here(null);
        } finally {
            finallies++;
        }
    }

    private String callOuter() {
        outer();
        return "outer " + outerCalls + ", counted " + calls;
    }

    private void outer() {
        outerCalls++;
        counted();
    }

    private int watched() {
        return counted();
    }

    private int runAsOnlyFrame() {
        Thread thread = new Thread() {
            @Override
            public void run() {
                calls++;
                Stops.here(null);
            }
        };
        thread.start();
        Threads.join(thread);
        return calls;
    }

    private static native int callFromNative(PopFrame receiver);
}
