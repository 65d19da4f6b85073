package gate;

import java.util.concurrent.locks.LockSupport;

/**
 * What the thread of a situation runs. Its stack, from the bottom, is run, outer, middle, callTop,
 * inner, and then whatever the state needs. Agents read the fields by name.
 */
public final class Target implements Runnable {
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long HOUR_NANOS = HOUR_MILLIS * 1_000_000;

    /** The locals of a frame as it ended. */
    private static final class Locals {
        final int i;
        final long l;
        final float f;
        final double d;
        final Object o;
        final boolean z;
        final byte b;
        final char c;
        final short s;

        Locals(int i, long l, float f, double d, Object o, boolean z, byte b, char c, short s) {
            this.i = i;
            this.l = l;
            this.f = f;
            this.d = d;
            this.o = o;
            this.z = z;
            this.b = b;
            this.c = c;
            this.s = s;
        }

        @Override
        public String toString() {
            return i + " " + l + " " + f + " " + d + " " + o + " " + z + " " + b + " " + (int) c + " " + s;
        }
    }

    /** For a case that sends asynchronous exceptions, which need time to arrive before the thread ends. */
    public static volatile Runnable beforeEnd;

    /** Cleared to release the thread. */
    public volatile boolean held = true;
    /** Entries into the top method: 2 after PopFrame. */
    public volatile int calls;
    /** Grows while the thread is running. */
    public volatile int laps;
    /** Interrupts that woke the thread while it was held; it then blocks again. */
    volatile int interrupts;

    /** Owned in the frames outer and middle if the situation is locking. */
    final Object outerLock = new Named("outer-lock");
    final Object middleLock = new Named("middle-lock");
    /** What the thread waits on or contends for. */
    final Object monitor = new Named("monitor");

    volatile Object outerLocals;
    volatile Object innerLocals;
    /** What the top method returned. */
    volatile Object returned;
    /** What ended the thread, if anything was thrown. */
    volatile Object thrown;
    volatile Object interruptedAtEnd;

    volatile boolean aboutToBlock;
    private final Situation situation;
    private final Stage stage;

    Target(Situation situation, Stage stage) {
        this.situation = situation;
        this.stage = stage;
    }

    @Override
    public void run() {
        try {
            if (situation.state == State.AT_EVENT) {
                Natives.enableBreakpoint(Thread.currentThread());
            }
            outer(0x12345678, 0x1122334455667788L, 1.5f, 4294967296.25, new Named("outer-object"),
                    false, (byte) 17, 'A', (short) 1234);
            if (beforeEnd != null) {
                beforeEnd.run();
            }
        } catch (Throwable e) {
            thrown = e;
        }
        interruptedAtEnd = Thread.currentThread().isInterrupted();
    }

    private void outer(int i, long l, float f, double d, Object o, boolean z, byte b, char c, short s) {
        if (situation.locking) {
            synchronized (outerLock) {
                middle();
            }
        } else {
            middle();
        }
        outerLocals = new Locals(i, l, f, d, o, z, b, c, s);
    }

    private void middle() {
        if (situation.locking) {
            synchronized (middleLock) {
                callTop();
            }
        } else {
            callTop();
        }
    }

    private void callTop() {
        if (situation.variant.call != null) {
            returned = situation.variant.call.apply(this);
            return;
        }
        returned = inner(this, -0x12345678, -0x1122334455667788L, -2.5f, -8589934592.125,
                new Named("inner-object"), true, (byte) -17, '\ufffe', (short) -1234);
    }

    static long inner(Target target, int i, long l, float f, double d, Object o, boolean z, byte b,
            char c, short s) {
        target.calls++; // The breakpoint of at-event is right after this statement.
        target.stay();
        while (target.held) {
            target.laps++; // No call, so that this frame is the top one whenever it is sampled.
        }
        target.innerLocals = new Locals(i, l, f, d, o, z, b, c, s);
        return l;
    }

    /** Enters the state, unless the top method does that itself. */
    public void stay() {
        State state = situation.state;
        if (!held || state == State.RUNNING || state == State.AT_EVENT) {
            return;
        }
        if (state.isSelf()) {
            stage.probeSelf();
        } else if (state == State.IN_NATIVE) {
            Natives.stay();
        } else if (state == State.YIELDED) {
            stage.startRival();
            while (held) {
                Thread.yield();
            }
        } else if (state.isPinned()) {
            Natives.blockPinned(this);
        } else {
            block();
        }
    }

    private void block() {
        State state = situation.state.plain;
        while (held) {
            boolean interrupted;
            try {
                aboutToBlock = true;
                blockOnce(state);
                interrupted = state.isInterruptible() && Thread.interrupted();
            } catch (InterruptedException e) {
                interrupted = true;
            }
            if (interrupted && held) {
                interrupts++;
            }
        }
    }

    private void blockOnce(State state) throws InterruptedException {
        if (state == State.SLEEPING) {
            Thread.sleep(HOUR_MILLIS);
        } else if (state == State.PARKED) {
            LockSupport.park();
        } else if (state == State.TIMED_PARKED) {
            LockSupport.parkNanos(HOUR_NANOS);
        } else {
            synchronized (monitor) {
                if (held && state != State.BLOCKED) {
                    monitor.wait(state == State.TIMED_WAITING ? HOUR_MILLIS : 0);
                }
            }
        }
    }
}
