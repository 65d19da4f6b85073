package gate;

import java.util.ArrayList;

/**
 * Checks whose result is the events that a piece of code raised. Only the methods of classes with
 * "$Traced" in their name are logged: see agents/support/trace.h. Needs {@code carriers = 1}.
 */
public final class Trace {
    public enum Event {
        EXCEPTION(58, "Exception"),
        CATCH(59, "ExceptionCatch"),
        STEP(60, "SingleStep"),
        BREAKPOINT(62, "Breakpoint"),
        ACCESS(63, "FieldAccess"),
        MODIFICATION(64, "FieldModification"),
        ENTRY(65, "MethodEntry"),
        EXIT(66, "MethodExit");

        /** As the specification spells it. */
        public final String id;
        public final int number;

        Event(int number, String id) {
            this.number = number;
            this.id = id;
        }
    }

    /** An exception that the log names by its label. */
    public static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final String label;

        public Thrown(String label) {
            super(label);
            this.label = label;
        }
    }

    /** More calls than a JIT needs to compile a small method. */
    public static final int HOT_CALLS = 20_000;

    /** What {@link #measureSteps} steps through. */
    private static final class TracedSample {
        static final int INSTRUCTIONS = 15;
        static int field;

        static int compute(int a, int b, Object object) {
            field = field + a * b;
            if (object == null) {
                a++;
            }
            return a + field + 1;
        }
    }

    private static boolean hasFewerLocations;

    private Trace() {}

    /**
     * A VM may define its locations so that some instructions are none, and get no step. This finds
     * out whether it does, for {@link #checkSteps}. Call it before any event is enabled.
     */
    public static void measureSteps() {
        TracedSample.field = 0;
        enable(Thread.currentThread(), Event.STEP);
        TracedSample.compute(2, 3, null);
        disable(Thread.currentThread(), Event.STEP);
        int steps = discardLog();
        // No step at all is a defect, which the checks must report.
        hasFewerLocations = steps > 0 && steps < TracedSample.INSTRUCTIONS;
    }

    /** Like {@link #check}, for a check that expects a step at each instruction. */
    public static void checkSteps(String id, Runnable body, Event... events) {
        if (hasFewerLocations) {
            excuseSteps(id);
        } else {
            check(id, body, events);
        }
    }

    /**
     * Whether the VM can send all the events. If not, the checks at and below the id are unsupported and
     * are left out. For events that a check uses but does not pass to {@link #check}.
     */
    public static boolean needs(String id, Event... events) {
        for (Event event : events) {
            if (!holds(id, event.number)) {
                return false;
            }
        }
        return true;
    }

    /** Those of the events that the VM can send. */
    public static Event[] available(Event... events) {
        ArrayList<Event> found = new ArrayList<>();
        for (Event event : events) {
            if (has(event.number)) {
                found.add(event);
            }
        }
        return found.toArray(new Event[0]);
    }

    /**
     * Runs the body with those events enabled for the calling thread. It may throw a Thrown. The check is
     * unsupported if the VM cannot send one of them.
     */
    public static void check(String id, Runnable body, Event... events) {
        if (!needs(id, events) || !begin(id)) {
            return;
        }
        enable(Thread.currentThread(), events);
        try {
            body.run();
        } catch (Thrown expected) {
            // The events tell the story.
        } finally {
            disable(Thread.currentThread(), events);
            finish();
        }
    }

    /** A null thread means all threads. */
    public static void enable(Thread thread, Event... events) {
        for (Event event : events) {
            setMode(true, event.number, thread);
        }
    }

    public static void disable(Thread thread, Event... events) {
        for (Event event : events) {
            setMode(false, event.number, thread);
        }
    }

    public static void setBreakpoint(Class<?> holder, String method, long location) {
        breakpoint(true, holder, method, location);
    }

    public static void clearBreakpoint(Class<?> holder, String method, long location) {
        breakpoint(false, holder, method, location);
    }

    /** Sets both watches on a field. */
    public static native void watch(Class<?> holder, String field);

    private static native void breakpoint(boolean set, Class<?> holder, String method, long location);

    private static native void setMode(boolean enabled, int event, Thread thread);

    private static native boolean has(int event);

    private static native boolean holds(String id, int event);

    private static native boolean begin(String id);

    private static native void finish();

    /** Empties the log, and returns how many entries it had. */
    private static native int discardLog();

    private static native void excuseSteps(String id);
}
