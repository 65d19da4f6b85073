import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Named;
import gate.Situations;
import gate.State;
import gate.Stops;
import gate.Target;
import gate.Threads;
import java.util.concurrent.locks.ReentrantLock;

/** The agent takes the result type from the end of a variant's or a story's name. */
public class ForceEarlyReturn {
    private static final Class<?> SELF = ForceEarlyReturn.class;
    private static volatile String reached;

    private final Object monitor = new Named("monitor");
    private final ReentrantLock lock = new ReentrantLock();

    public static void main(String[] args) {
        Gate.run(() -> {
            ofEachType(Situations.of(PLATFORM, VIRTUAL).in(State.RUNNING, State.AT_EVENT).suspendedOrNot());
            ofEachType(Situations.of(PLATFORM, VIRTUAL).in(State.IN_NATIVE).suspended());
            Situations.of(PLATFORM, VIRTUAL).in(State.SELF_NULL).variants("topVoid").run();
            Situations.of(PLATFORM, VIRTUAL).in(State.BLOCKED).suspended().variants("topVoid").run();
            Situations.of(PLATFORM, VIRTUAL).in(State.PARKED, State.WAITING, State.YIELDED, State.PINNED_PARKED)
                    .suspended().variants("topLong").run();
            Situations.of(CARRIER).in(State.AT_EVENT).suspended().variants("topLong").run();
            playStories();
        });
    }

    private static void ofEachType(Situations situations) {
        situations.top(SELF, "topInt", ForceEarlyReturn::topInt)
                .top(SELF, "topLong", ForceEarlyReturn::topLong)
                .top(SELF, "topFloat", ForceEarlyReturn::topFloat)
                .top(SELF, "topDouble", ForceEarlyReturn::topDouble)
                .top(SELF, "topObject", ForceEarlyReturn::topObject)
                .top(SELF, "topVoid", ForceEarlyReturn::callTopVoid)
                .run();
    }

    private static void playStories() {
        Stops.play("boolean", () -> aBoolean());
        Stops.play("byte", () -> aByte());
        Stops.play("char", () -> (int) aChar());
        Stops.play("short", () -> aShort());
        Stops.play("operandsLong", () -> 1000 + midExpression(1));
        Stops.play("nullObject", () -> aText(null));
        Stops.play("subtypeObject", () -> aText(new StringBuilder("built")));
        Stops.play("unfitObject", () -> aText(new Named("no text")));
        Stops.play("arrayObject", () -> anArray()[0]);
        Stops.play("locksVoid", () -> new ForceEarlyReturn().callLocking());
        Stops.play("finallyVoid", ForceEarlyReturn::callGuarded);
        Stops.play("eventsLong", ForceEarlyReturn::watched);
        Stops.play("upcallLong", ForceEarlyReturn::callFromNative);
        Stops.play("oldestVoid", ForceEarlyReturn::runAsOldestFrame);
        Stops.playOnOwnVirtual("plainLong", () -> midExpression(1));
    }

    static int topInt(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        return 1;
    }

    static long topLong(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        return 1;
    }

    static float topFloat(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        return 1;
    }

    static double topDouble(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        return 1;
    }

    static Object topObject(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        return "own";
    }

    static void topVoid(Target target) {
        target.calls++;
        target.stay();
        while (target.held) {
            target.laps++;
        }
        reached = "own";
    }

    private static Object callTopVoid(Target target) {
        reached = "early";
        topVoid(target);
        return reached;
    }

    private static boolean aBoolean() {
        Stops.here(null);
        return false;
    }

    private static byte aByte() {
        Stops.here(null);
        return 1;
    }

    private static char aChar() {
        Stops.here(null);
        return 1;
    }

    private static short aShort() {
        Stops.here(null);
        return 1;
    }

    /** Stops with a long on its operand stack. */
    private static long midExpression(long one) {
        return one + Stops.amid(one);
    }

    private static CharSequence aText(Object gift) {
        Stops.here(gift);
        return "own";
    }

    private static CharSequence[] anArray() {
        Stops.here(new String[] {"element"});
        return new CharSequence[] {"own"};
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
        lock.unlock();
    }

    private static String callGuarded() {
        guarded();
        return reached;
    }

    private static void guarded() {
        try {
            reached = "the stop";
            Stops.here(null);
            reached = "the next statement";
        } finally {
            reached = "finally";
        }
    }

    private static String runAsOldestFrame() {
        Thread thread = new Thread() {
            @Override
            public void run() {
                reached = "the stop";
                Stops.here(null);
                reached = "the next statement";
            }
        };
        thread.start();
        Threads.join(thread);
        return "ended after " + reached;
    }

    private static long watched() {
        long result = midExpression(1);
        printEvents();
        return result;
    }

    private static native void printEvents();

    private static native long callFromNative();
}
