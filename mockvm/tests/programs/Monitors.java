/** Mutual exclusion, wait and notify. */
public class Monitors {
    static final Object LOCK = new Object();
    static int count;
    static int waiting;
    static boolean open;

    static synchronized void increment() {
        int old = count;
        Thread.yield();
        count = old + 1;
    }

    synchronized void fail() { throw new IllegalStateException(); }

    static void passGate() throws InterruptedException {
        synchronized (LOCK) {
            synchronized (LOCK) {
                waiting++;
                LOCK.notifyAll();
                while (!open) LOCK.wait();
            }
            Show.line("still held after the inner exit", Thread.holdsLock(LOCK));
        }
    }

    static void gate(Thread.Builder kind) throws InterruptedException {
        waiting = 0;
        open = false;
        Thread waiter = kind.start(Threads.reporting(Monitors::passGate));
        synchronized (LOCK) {
            while (waiting == 0) LOCK.wait();
            open = true;
            LOCK.notify();
            Threads.await(waiter, Thread.State.BLOCKED);
            Show.line("notified, and blocked on the way back", waiter.getName());
        }
        waiter.join();
    }

    public static void main(String[] args) throws Exception {
        Threads.race(3, () -> {
            for (int i = 0; i < 50; i++) increment();
        });
        Show.line("count", count);
        Monitors self = new Monitors();
        Show.thrown("synchronized method", self::fail);
        Show.line("released by the exception", !Thread.holdsLock(self));
        Show.thrown("wait unowned", LOCK::wait);
        Show.thrown("notify unowned", LOCK::notify);
        Show.thrown("notifyAll unowned", LOCK::notifyAll);
        Show.thrown("holdsLock of null", () -> Thread.holdsLock(null));
        int hash = LOCK.hashCode();
        synchronized (LOCK) {
            Show.thrown("negative wait", () -> LOCK.wait(-1));
            Show.thrown("timed wait", () -> LOCK.wait(2, 1));
            Thread.currentThread().interrupt();
            Show.thrown("wait when interrupted", LOCK::wait);
            Show.line("afterwards", Thread.interrupted(), Thread.holdsLock(LOCK), hash == System.identityHashCode(LOCK));
        }
        for (Thread.Builder kind : Threads.bothKinds()) gate(kind);
    }
}
