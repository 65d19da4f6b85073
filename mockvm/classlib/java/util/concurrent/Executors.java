package java.util.concurrent;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

public class Executors {
    private static final AtomicInteger POOL_COUNT = new AtomicInteger();

    private Executors() {}

    public static ExecutorService newFixedThreadPool(int size) { return newFixedThreadPool(size, defaultThreadFactory()); }
    public static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }
    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) { return newFixedThreadPool(1, factory); }
    public static ExecutorService newCachedThreadPool() { return newCachedThreadPool(defaultThreadFactory()); }
    public static ExecutorService newCachedThreadPool(ThreadFactory factory) { return new ThreadPool(factory, ThreadPool.Kind.CACHED, 0); }
    public static ExecutorService newThreadPerTaskExecutor(ThreadFactory factory) { return new ThreadPool(factory, ThreadPool.Kind.PER_TASK, 0); }
    public static ExecutorService newVirtualThreadPerTaskExecutor() { return newThreadPerTaskExecutor(Thread.ofVirtual().factory()); }

    public static ExecutorService newFixedThreadPool(int size, ThreadFactory factory) {
        if (size <= 0) throw new IllegalArgumentException();
        return new ThreadPool(factory, ThreadPool.Kind.FIXED, size);
    }

    public static ThreadFactory defaultThreadFactory() {
        String prefix = "pool-" + POOL_COUNT.incrementAndGet() + "-thread-";
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        AtomicInteger threadCount = new AtomicInteger();
        return new ThreadFactory() {
            public Thread newThread(Runnable task) {
                Thread thread = new Thread(group, task, prefix + threadCount.incrementAndGet());
                thread.setDaemon(false);
                thread.setPriority(Thread.NORM_PRIORITY);
                return thread;
            }
        };
    }

    public static <T> Callable<T> callable(Runnable task, T result) {
        Objects.requireNonNull(task);
        return new Callable<T>() {
            public T call() {
                task.run();
                return result;
            }

            public String toString() { return super.toString() + "[Wrapped task = " + task + "]"; }
        };
    }
}
