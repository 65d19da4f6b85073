package java.util.concurrent;

import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;

public class FutureTask<V> implements Runnable, Future<V> {
    private final Callable<V> callable;
    private final CountDownLatch finished = new CountDownLatch(1);
    /** Guards the fields below, and keeps the interrupt of cancel from arriving after run has returned. */
    private final ReentrantLock lock = new ReentrantLock();
    private Thread runner;
    private V result;
    private Throwable failure;
    private volatile boolean cancelled;

    public FutureTask(Callable<V> callable) { this.callable = Objects.requireNonNull(callable); }
    public FutureTask(Runnable task, V result) { this(Executors.callable(task, result)); }

    public boolean isCancelled() { return cancelled; }
    public boolean isDone() { return cancelled || finished.getCount() == 0; }

    public void run() {
        if (!claim()) return;
        try {
            result = callable.call();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        lock.lock();
        boolean completes = !cancelled;
        finished.countDown();
        lock.unlock();
        if (completes) done();
    }

    protected void done() {}

    private boolean claim() {
        lock.lock();
        boolean free = runner == null && !cancelled;
        if (free) runner = Thread.currentThread();
        lock.unlock();
        return free;
    }

    public boolean cancel(boolean interrupt) {
        lock.lock();
        try {
            if (isDone()) return false;
            cancelled = true;
            if (interrupt && runner != null) runner.interrupt();
            finished.countDown();
        } finally {
            lock.unlock();
        }
        done();
        return true;
    }

    public V get() throws InterruptedException, ExecutionException {
        if (!isDone()) finished.await();
        if (cancelled) throw new CancellationException();
        if (failure != null) throw new ExecutionException(failure);
        return result;
    }

    public V get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        Objects.requireNonNull(unit);
        if (!isDone() && !finished.await(time, unit)) throw new TimeoutException();
        return get();
    }

    public String toString() {
        String state = cancelled ? "Cancelled" : !isDone() ? "Not completed, task = " + callable
                : failure == null ? "Completed normally" : "Completed exceptionally: " + failure;
        return super.toString() + "[" + state + "]";
    }
}
