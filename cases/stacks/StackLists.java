import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

public class StackLists {
    /** More than the 1,024 frames to which VMs cut the trace of a Throwable. */
    private static final int DEEP = 1100;

    private static final AtomicInteger arrivals = new AtomicInteger();
    private static volatile boolean held;
    private static volatile int turn;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.scope(kind.id, () -> listMixed(kind));
            }
            Gate.scope("arguments", () -> passBadArguments(Thread.currentThread(), "no thread"));
            Gate.scope("agent-thread", () -> traceAgentThread(new Thread("agent")));
            Gate.scope("taking-turns", StackLists::watchTurns);
            Gate.scope("remounting", StackLists::watchRemounting);
        });
    }

    private static void listMixed(Kind kind) {
        Thread ended = kind.newThread("ended", () -> {});
        ended.start();
        Threads.join(ended);
        Thread unstarted = kind.newThread("unstarted", () -> {});
        Thread deep = kind.newThread("deep", () -> descend(DEEP));
        Thread shallow = Threads.platform("shallow", () -> descend(2));
        hold(() -> {
            Gate.await("the threads to park", () -> isParked(deep) && isParked(shallow));
            Threads.settle(shallow, deep);
            traceLists(deep, shallow, unstarted, ended);
        }, deep, shallow);
    }

    private static boolean isParked(Thread thread) {
        return thread.getState() == Thread.State.WAITING;
    }

    /** The recursive call is at index 7. */
    private static void descend(int frames) {
        if (frames > 0) {
            descend(frames - 1);
            return;
        }
        arrivals.incrementAndGet();
        while (held) {
            LockSupport.park();
        }
    }

    private static void watchTurns() {
        Thread first = Threads.platform("first", () -> takeTurns(0));
        Thread second = Threads.platform("second", () -> takeTurns(1));
        hold(() -> sampleTurns(first, second), first, second);
    }

    /** At no instant do both threads have a frame of haveTurn. */
    private static void takeTurns(int mine) {
        arrivals.incrementAndGet();
        while (held) {
            if (turn == mine) {
                haveTurn();
                turn = 1 - mine;
            }
            Thread.yield();
        }
    }

    private static void haveTurn() {
        Thread.yield();
    }

    private static void watchRemounting() {
        Thread thread = Threads.virtual("remounting", StackLists::remount);
        hold(() -> sampleRemounting(thread), thread);
    }

    private static void remount() {
        arrivals.incrementAndGet();
        while (held) {
            Thread.yield();
        }
    }

    /** Runs the checks between the arrival of the threads and their release. */
    private static void hold(Runnable checks, Thread... threads) {
        arrivals.set(0);
        held = true;
        try {
            for (Thread thread : threads) {
                thread.start();
            }
            Gate.await("the threads to arrive", () -> arrivals.get() == threads.length);
            checks.run();
        } finally {
            held = false;
            for (Thread thread : threads) {
                LockSupport.unpark(thread);
                Threads.join(thread);
            }
        }
    }

    private static native void traceLists(Thread deep, Thread shallow, Thread unstarted, Thread ended);

    private static native void passBadArguments(Thread thread, Object noThread);

    private static native void traceAgentThread(Thread unstarted);

    private static native void sampleTurns(Thread first, Thread second);

    private static native void sampleRemounting(Thread thread);
}
