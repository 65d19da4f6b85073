package gate;

import java.util.function.BooleanSupplier;

/** A fixture's side of the transcript, and its bounded waits. */
public final class Gate {
    /** A piece of a fixture. If it throws, the checks that it has not reached are blocked. */
    public interface Body {
        void run() throws Exception;
    }

    /** How many threads, frames or events a case of real sizes has. See agents/support/roll.h. */
    public static final int MANY = 1100;

    private static final int POLLS_BETWEEN_NUDGES = 600;

    private Gate() {}

    /** The whole of a fixture's main: runs the body if the VM supports it, then ends the transcript. */
    public static void run(Body body) {
        String lateAgent = System.getProperty("gate.attach.library");
        if (lateAgent != null) {
            Attacher.attach(lateAgent, System.getProperty("gate.attach.options"));
        }
        if (launchSupported()) {
            if (beginConditions()) {
                Conditions.begin();
            }
            runGuarded(body);
        }
        end();
    }

    /** Runs the body with a prefix on its ids, unless the prefix is to be skipped. Does not nest. */
    public static void scope(String prefix, Body body) {
        if (scope(prefix)) {
            runGuarded(body);
        }
        scope("");
    }

    /** Runs the body to its end on a new thread named "target", in a scope named after the kind. */
    public static void onThread(Kind kind, Body body) {
        scope(kind.id, () -> {
            Thread target = kind.newThread("target", () -> runGuarded(body));
            target.start();
            Threads.join(target);
        });
    }

    /** Prints a check whose value the fixture saw. */
    public static native void observe(String id, String observed);

    /** Reports the rest of the current scope as unsupported. */
    public static native void unsupported(String reason);

    /** Reports the rest of the current scope as blocked. */
    public static native void blocked(String reason);

    /** Polls for about five seconds; returns whether the condition came true. */
    public static boolean eventually(BooleanSupplier condition) {
        return poll(condition, Integer.MAX_VALUE);
    }

    /** Like {@link #eventually}, for set-up: gives the scope up as blocked if the wait runs out. */
    public static void await(String what, BooleanSupplier condition) {
        if (!eventually(condition)) {
            throw new IllegalStateException("gave up waiting for " + what);
        }
    }

    /** Laps on the calling platform thread, so that what must not happen has had its chance to. */
    public static native void letOthersRun();

    /**
     * Waits for an exception that StopThread has sent to the caller. The specification sets no time for it, so this
     * returns only when the bound of a wait has run out.
     */
    public static void awaitStop() {
        for (int polls = 0; pause(polls); polls++) {
            Thread.yield();
        }
    }

    static boolean poll(BooleanSupplier condition, int maxPolls) {
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            if (Threads.isVirtual(Thread.currentThread())) {
                Thread.yield(); // The pause keeps the carrier.
            }
            if (polls > 0 && polls % POLLS_BETWEEN_NUDGES == 0) {
                Threads.nudgeCarriers();
            }
            if (polls == maxPolls || !pause(polls)) {
                return false;
            }
        }
        return true;
    }

    private static void runGuarded(Body body) {
        try {
            body.run();
        } catch (Threads.Unsupported e) {
            unsupported(e.getMessage());
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
            blocked(e.toString());
        }
    }

    private static native boolean launchSupported();

    private static native boolean beginConditions();

    private static native boolean scope(String prefix);

    private static native boolean pause(int polls);

    private static native void end();
}
