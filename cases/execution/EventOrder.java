import static gate.Trace.Event.BREAKPOINT;
import static gate.Trace.Event.ENTRY;
import static gate.Trace.Event.EXIT;
import static gate.Trace.Event.STEP;

import gate.Gate;
import gate.Kind;
import gate.Trace;
import gate.Trace.Event;

/** Several events at one location, and events that a callback brings about at its own location. */
public class EventOrder {
    static final class Traced {
        static int field;

        static void empty() {}

        static void copy() {
            field = field;
        }

        static void recover(RuntimeException thrown) {
            try {
                throw thrown;
            } catch (RuntimeException expected) {
                return;
            }
        }

        static void thrower(RuntimeException thrown) {
            throw thrown;
        }

        static void callsEmpty() {
            empty();
        }

        static void callsThrower(RuntimeException thrown) {
            try {
                thrower(thrown);
            } catch (RuntimeException expected) {
                return;
            }
        }

        static int two() {
            return 2;
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Trace.measureSteps();
            Traced.empty();
            Trace.watch(Traced.class, "field");
            Trace.setBreakpoint(Traced.class, "empty", 0);
            Trace.setBreakpoint(Traced.class, "copy", 0);
            Trace.setBreakpoint(Traced.class, "copy", 3);
            Trace.setBreakpoint(Traced.class, "recover", 1);
            Trace.setBreakpoint(Traced.class, "recover", 2);
            Trace.setBreakpoint(Traced.class, "thrower", 1);
            Gate.onThread(Kind.PLATFORM, EventOrder::checkAll);
            Gate.onThread(Kind.VIRTUAL, EventOrder::checkAll);
        });
    }

    private static void checkAll() {
        Trace.Thrown boom = new Trace.Thrown("boom");
        inOrder("entry-and-exit/MethodEntry", Traced::empty);
        inOrder("fields/FieldAccess", Traced::copy, Event.ACCESS, Event.MODIFICATION);
        inOrder("handler/ExceptionCatch", () -> Traced.recover(boom), Event.EXCEPTION, Event.CATCH);
        inOrder("unwinding/Exception", () -> Traced.thrower(boom), Event.EXCEPTION);

        popping("pop-at-return", Traced::callsEmpty);
        popping("pop-by-exception", () -> Traced.callsThrower(boom), Event.EXCEPTION, Event.CATCH);

        enabling(STEP, "step-from-entry/SingleStep", Traced::two, ENTRY);
        enabling(EXIT, "exit-from-breakpoint/MethodExit", Traced::empty, BREAKPOINT);
        enabling(BREAKPOINT, "enabled-in-step/Breakpoint", Traced::empty, STEP);
        enabling(STEP, "step-from-breakpoint/SingleStep", () -> Traced.thrower(boom), BREAKPOINT);
        enabling(ENTRY, "entry-from-step/MethodEntry", Traced::two, STEP);
        breakAtNextEvent();
        brought("set-in-step/Breakpoint", Traced::two, STEP, BREAKPOINT);
        breakAtNextEvent();
        brought("set-in-entry/Breakpoint", Traced::two, ENTRY, BREAKPOINT);
    }

    /** With every event enabled. The body raises the four that any method here does, and `others`. */
    private static void inOrder(String id, Runnable body, Event... others) {
        if (Trace.needs(id, ENTRY, STEP, BREAKPOINT, EXIT) && Trace.needs(id, others)) {
            Trace.checkSteps(id, body, Trace.available(Event.values()));
        }
    }

    /** As {@link #inOrder}, and the Breakpoint at a method's exit point requests a FramePop there. */
    private static void popping(String name, Runnable body, Event... others) {
        String id = name + "/FramePop";
        if (popAtNextBreakpoint(id)) {
            inOrder(id, body, others);
        }
        reset();
    }

    /** The callback of the first event enables the later one. */
    private static void enabling(Event later, String id, Runnable body, Event first) {
        if (Trace.needs(id, later)) {
            enableAtNextEvent(later.number);
            brought(id, body, first);
        }
    }

    private static void brought(String id, Runnable body, Event... events) {
        // Each check that involves steps says so in its id.
        if (id.contains("step")) {
            Trace.checkSteps(id, body, events);
        } else {
            Trace.check(id, body, events);
        }
        Trace.disable(Thread.currentThread(), Event.values());
        reset();
    }

    private static native void enableAtNextEvent(int event);

    private static native void breakAtNextEvent();

    private static native boolean popAtNextBreakpoint(String id);

    /** Undoes what the three methods above have prepared, whether or not an event came. */
    private static native void reset();
}
