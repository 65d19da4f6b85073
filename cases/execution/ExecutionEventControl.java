import gate.Gate;
import gate.Kind;
import gate.Threads;
import gate.Trace;
import gate.Trace.Event;
import java.util.concurrent.locks.LockSupport;

/** Two threads of one kind raise all eight events in turn, while one event is enabled in some way. */
public class ExecutionEventControl {
    static final class Traced {
        static int field;

        static void all(RuntimeException thrown) {
            try {
                field = field;
                throw thrown;
            } catch (RuntimeException expected) {
                return;
            }
        }
    }

    /** Parked, and so unmounted, while the events are switched. */
    private static final class Worker {
        private final Thread thread;
        private volatile boolean asked;
        private volatile boolean dismissed;

        Worker(Kind kind, String name) {
            thread = kind.newThread(name, this::serve);
            thread.start();
            raiseAll();
        }

        void raiseAll() {
            asked = true;
            LockSupport.unpark(thread);
            Gate.await("a worker", () -> !asked && thread.getState() == Thread.State.WAITING);
        }

        void dismiss() {
            dismissed = true;
            LockSupport.unpark(thread);
            Threads.join(thread);
        }

        private void serve() {
            RuntimeException boom = new Trace.Thrown("boom");
            while (!dismissed) {
                if (asked) {
                    Traced.all(boom);
                    asked = false;
                }
                LockSupport.park();
            }
        }
    }

    private final Worker target;
    private final Worker other;

    private ExecutionEventControl(Kind kind) {
        target = new Worker(kind, "target");
        other = new Worker(kind, "other");
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Trace.measureSteps();
            Traced.field = 0;
            Trace.watch(Traced.class, "field");
            Trace.setBreakpoint(Traced.class, "all", 0);
            Gate.scope("platform", () -> new ExecutionEventControl(Kind.PLATFORM).checkAll());
            Gate.scope("virtual", () -> new ExecutionEventControl(Kind.VIRTUAL).checkAll());
            Gate.scope("second", ExecutionEventControl::checkSecondEnvironment);
            for (Event event : Event.values()) {
                checkWithoutCapability(event.id, event.number);
            }
        });
    }

    private void checkAll() {
        checkWidening();
        for (Event event : Event.values()) {
            Trace.enable(null, event);
            Trace.disable(target.thread, event);
            check(event, "global");
            Trace.enable(target.thread, event);
            check(event, "both-ways");
            Trace.disable(null, event);
            check(event, "one-thread");
            Trace.disable(target.thread, event);
            check(event, "disabled");
        }
        if (Threads.isVirtual(target.thread)) {
            checkCarrier("carrier-only/SetEventNotificationMode");
        }
        target.dismiss();
        other.dismiss();
    }

    private void checkCarrier(String id) {
        Event[] events = Trace.available(Event.values());
        if (events.length == 0) {
            Trace.needs(id, Event.values()); // Any one of them would do.
            return;
        }
        Thread carrier = Threads.needCarrier(id);
        if (carrier != null) {
            Trace.enable(carrier, events);
            Trace.check(id, target::raiseAll);
            Trace.disable(carrier, events);
        }
    }

    /** Comes first, while no event has ever been enabled for either thread. */
    private void checkWidening() {
        Trace.enable(target.thread, Event.ENTRY);
        check(Event.ENTRY, "never-global");
        Trace.enable(null, Event.ENTRY);
        check(Event.ENTRY, "global-after-one-thread");
        Trace.disable(null, Event.ENTRY);
        Trace.disable(target.thread, Event.ENTRY);
    }

    private void check(Event event, String id) {
        if (!Trace.needs(event.id, event)) {
            return;
        }
        Runnable raise = () -> {
            target.raiseAll();
            other.raiseAll();
        };
        if (event == Event.STEP && !id.equals("disabled")) {
            Trace.checkSteps(event.id + "/" + id, raise);
        } else {
            Trace.check(event.id + "/" + id, raise);
        }
    }

    /** Both environments listen, and each has its own watches and breakpoints. */
    private static void checkSecondEnvironment() {
        Worker worker = new Worker(Kind.PLATFORM, "target");
        if (startSecond()) {
            Trace.check("not-watching/FieldAccess", worker::raiseAll);
            requestInSecond(Traced.class);
            Trace.check("watching/FieldAccess", worker::raiseAll);
            Trace.enable(null, Event.ACCESS, Event.BREAKPOINT);
            Trace.check("both-watching/FieldAccess", worker::raiseAll);
            disposeSecond();
            Trace.check("disposed/FieldAccess", worker::raiseAll);
            Trace.disable(null, Event.ACCESS, Event.BREAKPOINT);
        }
        worker.dismiss();
    }

    private static native boolean startSecond();

    private static native void requestInSecond(Class<?> traced);

    private static native void disposeSecond();

    private static native void checkWithoutCapability(String name, int event);
}
