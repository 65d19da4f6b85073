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
        return Thread.ofPlatform().name("pool-" + POOL_COUNT.incrementAndGet() + "-thread-", 1)
                .group(Thread.currentThread().getThreadGroup()).daemon(false).priority(Thread.NORM_PRIORITY).factory();
    }

    public static <T> Callable<T> callable(Runnable task, T result) {
        Objects.requireNonNull(task);
        return new Callable<T>() {
            public T call() {
                task.run();
                return result;
            }
        };
    }
}
