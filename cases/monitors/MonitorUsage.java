import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Threads;
import java.util.ArrayList;

/** One monitor with several threads around it. A name that starts with v is a virtual thread's. */
public class MonitorUsage {
    private final Object lock = new Named("lock");
    private final ArrayList<Thread> threads = new ArrayList<>();
    private volatile int arrivals;
    private boolean done;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("alone", () -> new MonitorUsage().alone());
            Gate.scope("platform", () -> new MonitorUsage().crowd("w1 w2 w3", "e1 e2"));
            Gate.scope("mixed", () -> new MonitorUsage().crowd("w1 vw w2", "ve e1"));
            Gate.scope("one", () -> new MonitorUsage().oneWaiter());
            Gate.scope("interrupted", () -> new MonitorUsage().interruptedWaiter());
            Gate.scope("bad", MonitorUsage::checkArguments);
        });
    }

    private void alone() throws InterruptedException {
        check("never-entered", lock);
        synchronized (lock) {
            check("once", lock);
            synchronized (lock) {
                thirdEntry();
            }
            checkEnteredByJni(lock);
        }
        check("released", lock);
        classMonitor();
    }

    private void thirdEntry() throws InterruptedException {
        synchronized (lock) {
            check("thrice", lock);
            lock.wait(1);
            check("thrice-after-wait", lock);
        }
    }

    private static synchronized void classMonitor() {
        check("class", MonitorUsage.class);
    }

    private void crowd(String waiters, String enterers) {
        try {
            for (String name : waiters.split(" ")) {
                start(name, this::await, Thread.State.WAITING);
            }
            synchronized (lock) {
                for (String name : enterers.split(" ")) {
                    start(name, this::enter, Thread.State.BLOCKED);
                }
                check("before-notify", lock);
                lock.notifyAll();
                awaitAllBlocked();
                check("after-notify", lock);
            }
        } finally {
            finish();
        }
        check("all-gone", lock);
    }

    private void oneWaiter() {
        start("w1", this::await, Thread.State.WAITING);
        synchronized (lock) {
            check("before-notify", lock);
            lock.notify();
            awaitAllBlocked();
            check("after-notify", lock);
        }
        finish();
    }

    private void interruptedWaiter() {
        start("w1", this::await, Thread.State.WAITING);
        synchronized (lock) {
            threads.get(0).interrupt();
            awaitAllBlocked();
            check("reentering", lock);
        }
        finish();
    }

    private void start(String name, Runnable body, Thread.State state) {
        Thread thread = (name.startsWith("v") ? Kind.VIRTUAL : Kind.PLATFORM).newThread(name, body);
        threads.add(thread);
        thread.start();
        Gate.await(name, () -> arrivals == threads.size() && thread.getState() == state);
        Gate.letOthersRun(); // A thread shows its state before it has joined the monitor's queue.
    }

    private void awaitAllBlocked() {
        for (Thread thread : threads) {
            Gate.await("a thread to block", () -> thread.getState() == Thread.State.BLOCKED);
        }
        Gate.letOthersRun();
    }

    private void await() {
        synchronized (lock) {
            arrivals++;
            try {
                while (!done) {
                    lock.wait();
                }
            } catch (InterruptedException expected) {
                done = true;
            }
        }
    }

    private void enter() {
        arrivals++;
        synchronized (lock) {
            lock.notifyAll();
        }
    }

    private void finish() {
        synchronized (lock) {
            done = true;
            lock.notifyAll();
        }
        for (Thread thread : threads) {
            Threads.join(thread);
        }
    }

    private static native void check(String id, Object monitor);

    private static native void checkEnteredByJni(Object monitor);

    private static native void checkArguments();
}
