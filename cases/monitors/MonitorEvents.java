import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A fresh thread named "target" contends or waits once for each check. */
public class MonitorEvents {
    private static final int WAIT = 73;
    private static final int WAITED = 74;
    private static final int ENTER = 75;
    private static final int ENTERED = 76;
    private static final int MAX_TRIES = 20;
    private static final long OVER_32_BITS = 0x123456789L;
    private static final Object LOCK = new Named("lock");

    private final Kind kind;
    private final boolean pinned;
    private volatile boolean arrived;
    private boolean notified;

    private MonitorEvents(Kind kind, boolean pinned) {
        this.kind = kind;
        this.pinned = pinned;
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("platform", new MonitorEvents(Kind.PLATFORM, false)::checkAll);
            Gate.scope("virtual", new MonitorEvents(Kind.VIRTUAL, false)::checkAll);
            Gate.scope("pinned", new MonitorEvents(Kind.VIRTUAL, true)::checkAll);
            Gate.scope("no-capability", MonitorEvents::checkWithoutCapability);
        });
    }

    private void checkAll() {
        enable(null, ENTER, ENTERED);
        checkContention();
        disable(null, ENTER, ENTERED);
        enable(null, WAIT, WAITED);
        checkWaits();
        disable(null, WAIT, WAITED);
        checkControl("MonitorContendedEnter", ENTER);
        checkControl("MonitorContendedEntered", ENTERED);
        checkControl("MonitorWait", WAIT);
        checkControl("MonitorWaited", WAITED);
    }

    private void checkContention() {
        contend("block", LOCK, MonitorEvents::enterLock);
        contend("method", this, this::synchronizedMethod);
        contend("static-method", MonitorEvents.class, MonitorEvents::staticMethod);
        contend("jni", LOCK, () -> enterByJni(LOCK));
        askForContended(true);
        contend("asking", LOCK, MonitorEvents::enterLock);
        askForContended(false);
        Threads.join(start(() -> {
            synchronized (LOCK) {
                enterLock();
            }
        }));
        report("uncontended/MonitorContendedEnter");
    }

    private void contend(String id, Object monitor, Runnable body) {
        Thread target;
        synchronized (monitor) {
            target = start(body);
            awaitEvent();
            report(id + "/MonitorContendedEnter");
        }
        Threads.join(target);
        report(id + "/MonitorContendedEntered");
    }

    private void checkWaits() {
        checkWait("notified", 0, target -> LOCK.notify());
        checkWait("notified-in-time", OVER_32_BITS, target -> LOCK.notifyAll());
        checkWait("interrupted", OVER_32_BITS, Thread::interrupt);
        checkUnwoken("timed-out/MonitorWaited", () -> runToEnd(MonitorEvents::waitBriefly));
        checkUnwoken("sleep-and-park/MonitorWait", () -> runToEnd(MonitorEvents::sleepAndPark));
    }

    private void checkWait(String id, long timeout, Consumer<Thread> waker) {
        checkUnwoken(id + "/MonitorWait", () -> waitUntilWoken(timeout, waker));
        report(id + "/MonitorWaited");
    }

    /** Returns the events from before the waker ran, and leaves the later ones in the log. */
    private String waitUntilWoken(long timeout, Consumer<Thread> waker) {
        notified = false;
        Thread target = start(() -> awaitNotification(timeout));
        Gate.await("the target to wait", () -> arrived && target.getState() != Thread.State.RUNNABLE);
        String before;
        synchronized (LOCK) {
            before = take();
            notified = true;
            waker.accept(target);
        }
        Threads.join(target);
        return before;
    }

    /** A wait may end for no reason, so a scene in which nobody wakes the target gets several tries. */
    private static void checkUnwoken(String id, Supplier<String> scene) {
        String events;
        int tries = 0;
        do {
            take();
            events = scene.get();
        } while (events.contains("woken") && ++tries < MAX_TRIES);
        Gate.observe(id, events);
    }

    private static void report(String id) {
        Gate.observe(id, take());
    }

    private String runToEnd(Runnable body) {
        Threads.join(start(body));
        return take();
    }

    /** One event alone, while the target raises all four. */
    private void checkControl(String name, int event) {
        enable(null, event);
        checkUnwoken(name + "/global", () -> raiseAll(0));
        disable(null, event);
        Gate.observe(name + "/disabled", raiseAll(0));
        checkUnwoken(name + "/own-thread", () -> raiseAll(event));
        enable(Thread.currentThread(), event);
        Gate.observe(name + "/other-thread", raiseAll(0));
        disable(Thread.currentThread(), event);
    }

    private String raiseAll(int ownEvent) {
        Object other = new Named("contended");
        Thread target;
        synchronized (other) {
            target = start(() -> {
                if (ownEvent != 0) {
                    enable(Thread.currentThread(), ownEvent);
                }
                arrived = true;
                synchronized (other) {
                    waitBriefly();
                }
            });
            Gate.await("the target to block", () -> arrived && target.getState() == Thread.State.BLOCKED);
        }
        Threads.join(target);
        return take();
    }

    private Thread start(Runnable body) {
        arrived = false;
        Thread target = kind.newThread("target", pinned ? () -> runPinned(body) : body);
        target.start();
        return target;
    }

    private static void enterLock() {
        synchronized (LOCK) {
            LOCK.notifyAll();
        }
    }

    private synchronized void synchronizedMethod() {}

    private static synchronized void staticMethod() {}

    private void awaitNotification(long timeout) {
        synchronized (LOCK) {
            arrived = true;
            try {
                while (!notified) {
                    LOCK.wait(timeout);
                }
            } catch (InterruptedException expected) {
                notified = true;
            }
        }
    }

    private static void waitBriefly() {
        synchronized (LOCK) {
            try {
                LOCK.wait(1);
            } catch (InterruptedException e) {
                Gate.blocked(e.toString());
            }
        }
    }

    private static void sleepAndPark() {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Gate.blocked(e.toString());
        }
        LockSupport.parkNanos(1_000_000);
    }

    private static void enable(Thread thread, int... events) {
        for (int event : events) {
            setMode(true, event, thread);
        }
    }

    private static void disable(Thread thread, int... events) {
        for (int event : events) {
            setMode(false, event, thread);
        }
    }

    private static native void setMode(boolean enabled, int event, Thread thread);

    private static native void askForContended(boolean asking);

    private static native void awaitEvent();

    private static native String take();

    private static native void enterByJni(Object monitor);

    private static native void runPinned(Runnable body);

    private static native void checkWithoutCapability();
}
