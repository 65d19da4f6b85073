package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import jdk.internal.util.Deadline;

/** Every executor that Executors makes. */
final class ThreadPool implements ExecutorService {
    enum Kind { FIXED, CACHED, PER_TASK }

    private static final long CACHED_IDLE_SECONDS = 60;

    private final ThreadFactory factory;
    private final Kind kind;
    private final int fixedSize;
    private final CountDownLatch terminated = new CountDownLatch(1);

    /** Guards the fields below. */
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workArrived = lock.newCondition();
    private final Deque<Runnable> backlog = new LinkedList<>();
    private final Set<Thread> workers = new HashSet<>();
    private int idleCount;
    private volatile boolean shutdown;

    ThreadPool(ThreadFactory factory, Kind kind, int fixedSize) {
        this.factory = Objects.requireNonNull(factory);
        this.kind = kind;
        this.fixedSize = fixedSize;
    }

    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        lock.lock();
        try {
            if (shutdown) throw new RejectedExecutionException("the executor is shut down");
            if (kind == Kind.FIXED ? workers.size() < fixedSize : idleCount <= backlog.size()) {
                startWorker(task);
            } else {
                backlog.add(task);
                workArrived.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    private void startWorker(Runnable firstTask) {
        Thread worker = factory.newThread(new Runnable() {
            public void run() {
                try {
                    for (Runnable task = firstTask; task != null; task = nextTask()) task.run();
                } finally {
                    retire();
                }
            }
        });
        if (worker == null) {
            if (kind == Kind.PER_TASK) throw new RejectedExecutionException("the factory made no thread");
            backlog.add(firstTask);
            return;
        }
        worker.start();
        workers.add(worker);
    }

    /** Null tells the worker to end. */
    private Runnable nextTask() {
        if (kind == Kind.PER_TASK) return null;
        Deadline deadline = kind == Kind.FIXED ? Deadline.FOREVER : Deadline.after(CACHED_IDLE_SECONDS, TimeUnit.SECONDS);
        lock.lock();
        idleCount++;
        try {
            while (backlog.isEmpty() && !shutdown && !deadline.hasPassed()) {
                try {
                    deadline.await(workArrived);
                } catch (InterruptedException e) {
                    // An idle worker has no task to cancel.
                }
            }
            // An interrupt that was meant for the last task must not reach the next.
            Thread.interrupted();
            return backlog.poll();
        } finally {
            idleCount--;
            lock.unlock();
        }
    }

    private void retire() {
        lock.lock();
        try {
            workers.remove(Thread.currentThread());
            // A worker that an exception ended may leave work behind.
            if (backlog.size() > idleCount) startWorker(backlog.remove());
            if (shutdown && workers.isEmpty()) terminated.countDown();
        } finally {
            lock.unlock();
        }
    }

    public void shutdown() {
        lock.lock();
        shutdown = true;
        workArrived.signalAll();
        if (workers.isEmpty()) terminated.countDown();
        lock.unlock();
    }

    public List<Runnable> shutdownNow() {
        lock.lock();
        try {
            List<Runnable> neverRun = new ArrayList<>(backlog);
            backlog.clear();
            shutdown();
            for (Thread worker : workers) worker.interrupt();
            return neverRun;
        } finally {
            lock.unlock();
        }
    }

    public boolean isShutdown() { return shutdown; }
    public boolean isTerminated() { return terminated.getCount() == 0; }
    public boolean awaitTermination(long time, TimeUnit unit) throws InterruptedException { return terminated.await(time, unit); }
    public Future<?> submit(Runnable task) { return submit(task, null); }
    public <T> Future<T> submit(Runnable task, T result) { return submit(Executors.callable(task, result)); }

    public <T> Future<T> submit(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        execute(future);
        return future;
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        List<Future<T>> futures = new ArrayList<>();
        try {
            for (Callable<T> task : tasks) futures.add(submit(task));
            for (Future<T> future : futures) {
                try {
                    future.get();
                } catch (ExecutionException | CancellationException e) {
                    // The caller finds the outcome in the future.
                }
            }
            return futures;
        } finally {
            for (Future<T> future : futures) future.cancel(true);
        }
    }
}
