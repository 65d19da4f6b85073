import java.lang.reflect.Array;
import java.util.concurrent.locks.LockSupport;

/**
 * What a target does. These are the only frames that the hunt pops, stops, makes return or writes to, and no
 * such change can harm another thread. Only the variables whose names start with "free" are written.
 *
 * <p>The driver reads the names and the numbers of the workloads from {@link #next}, and an export leaves
 * out the cases that its scenario does not use.
 */
final class HuntWork {
    /** The lock that targets contend for, the one that they rest on, and one that the main thread holds. */
    static final Object LOCK = new Object();
    static final Object REST = new Object();
    static final Object HELD = new Object();
    // The agent finds all that it needs through this class, since a callback could not load another.
    static final Error STOP = new Error("sent by StopThread");
    static final Class<?> CALLS = HuntCalls.class;
    static final Class<?> TARGET = HuntTarget.class;
    static final byte[] WORK_FILE = HuntLoader.classFile("HuntWork");
    static final byte[] FRESH_FILE = HuntLoader.classFile("HuntLoaded");
    static volatile Object fresh;
    static int touched;

    final int index;
    final int[] plan;
    long sum;
    int seenMark;
    int edition;
    int watched;
    Object kept;

    HuntWork(int index, int[] plan) {
        this.index = index;
        this.plan = plan;
    }

    /** Gives 50, unless a local has lost its value. */
    long lap() throws Exception {
        int mark = 0;
        long total = 0;
        for (int i = 1; i <= 4; i++) {
            total += outer(i, i, i, i, new int[] {i});
        }
        seenMark = mark;
        return total;
    }

    /** A new version of the class differs in the last byte of the constant, which makes this obsolete. */
    long outer(int freeInt, long freeLong, float freeFloat, double freeDouble, Object freeObject) throws Exception {
        edition = 0x5EED0000;
        next(0);
        if (HuntTarget.hasAgent) act(index);
        return freeInt + freeLong + (long) freeFloat + (long) freeDouble + ((int[]) freeObject)[0];
    }

    /** Does one part of the plan. A wrapper, which takes the place of the next part, goes on with that. */
    void next(int at) throws Exception {
        switch (plan[at]) {
            case 1: compute(40); break; // compute
            case 2: Thread.yield(); break; // yield
            case 3: LockSupport.parkNanos(20_000); break; // park
            case 4: Thread.sleep(1); break; // sleep
            case 5: takeTurns(); break; // wait
            case 6: contend(); break; // contend
            case 7: lockPrivately(); break; // lock
            case 8: throwAndCatch(); break; // throw
            case 9: kept = new long[512]; break; // allocate
            case 10: kept = Array.newInstance(String.class, 64); break; // reflect
            case 11: HuntLoader.loadAndRun(); break; // load
            case 12: probe(); Thread.yield(); break; // probe
            case 13: LockSupport.park(); break; // parked
            case 14: LockSupport.parkNanos(1L << 50); break; // timed-parked
            case 15: Thread.sleep(1L << 30); break; // sleeping
            case 16: synchronized (REST) { REST.wait(); } break; // waiting
            case 17: synchronized (REST) { REST.wait(1L << 30); } break; // timed-waiting
            case 18: synchronized (HELD) { watched++; } break; // blocked
            case 19: deep(60, at + 1); break; // deep
            case 20: locking(at + 1); break; // locking
            case 21: if (HuntTarget.hasAgent) pinned(at + 1); else next(at + 1); break; // pinned
            case 22: compute(40); next(at + 1); break; // busy
            default: break;
        }
    }

    /** Has a method of each result type on top of the stack in turn. */
    void compute(int times) {
        for (int i = 0; i < times; i++) {
            watched += asInt(i) + (int) asLong(i) + (int) asFloat(i) + (int) asDouble(i);
            kept = asObject(this);
        }
    }

    static int asInt(int freeInt) { return freeInt * 31 + 7; }

    static long asLong(long freeLong) { return freeLong * 31 + 7; }

    float asFloat(float freeFloat) { return freeFloat * 31 + 7; }

    double asDouble(double freeDouble) { return freeDouble * 31 + 7; }

    static Object asObject(Object freeObject) { return freeObject; }

    void takeTurns() throws InterruptedException {
        synchronized (LOCK) {
            LOCK.notifyAll();
            LOCK.wait(1);
        }
    }

    void contend() {
        synchronized (LOCK) {
            for (int i = 0; i < 200; i++) watched += i;
            Thread.yield();
        }
    }

    /** Escape analysis can remove both the object and its lock. */
    void lockPrivately() {
        int[] local = {index};
        synchronized (local) {
            for (int i = 0; i < 50; i++) local[0] += asInt(i);
            Thread.yield();
        }
        watched = local[0];
    }

    void throwAndCatch() {
        try {
            thrower(watched++);
        } catch (IllegalStateException | ArithmeticException e) {
            kept = e;
        }
    }

    void thrower(int freeInt) {
        watched += 1 / (freeInt & 1);
        throw new IllegalStateException();
    }

    /** Raises each event of execution exactly once. */
    void probe() {
        try {
            watched++;
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
            // Reaching the handler is the event.
        }
    }

    void deep(int frames, int at) throws Exception {
        if (frames > 0) deep(frames - 1, at);
        else next(at);
    }

    synchronized void locking(int at) throws Exception {
        next(at);
    }

    boolean keepsLock() {
        return Thread.holdsLock(this) || Thread.holdsLock(LOCK);
    }

    /** Calls {@link #next} from C. */
    synchronized native void pinned(int at) throws Exception;

    /** Runs the actor that the scenario has put in this thread, if any. */
    static native void act(int index);
}
