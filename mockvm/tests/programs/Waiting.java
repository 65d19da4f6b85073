import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Timed and uninterruptible waits, and executors, with good and bad arguments. */
public class Waiting {
    public static void main(String[] args) throws Exception {
        timedWaits();
        uninterruptibleWaits();
        handOvers();
        threads();
        ThreadFactory factory = Thread.ofPlatform().name("own").factory();
        executor("single", Executors.newSingleThreadExecutor(factory), true);
        executor("fixed", Executors.newFixedThreadPool(1, factory), true);
        executor("cached", Executors.newCachedThreadPool(factory), false);
        executor("per task", Executors.newThreadPerTaskExecutor(factory), false);
        Show.thrown("no factory", () -> Executors.newCachedThreadPool(null));
        Show.thrown("no threads", () -> Executors.newFixedThreadPool(0, factory));
        ExecutorService barren = Executors.newFixedThreadPool(1, task -> null);
        barren.execute(() -> {});
        Show.line("left by a factory that makes no thread", barren.shutdownNow().size());
        Show.thrown("a task without a thread", () -> Executors.newThreadPerTaskExecutor(task -> null).execute(() -> {}));
    }

    static void timedWaits() throws InterruptedException {
        long start = System.nanoTime();
        Thread.sleep(1, 500);
        Thread.sleep(Duration.ofMillis(1));
        Thread.sleep(Duration.ofMillis(-1));
        TimeUnit.MICROSECONDS.sleep(1000);
        Thread.currentThread().join(1, 1);
        Show.line("slept long enough", System.nanoTime() - start >= 4_000_000);
        for (int nanos : new int[] {-1, 1_000_000}) {
            Show.thrown("sleep with bad nanos", () -> Thread.sleep(0, nanos));
            Show.thrown("join with bad nanos", () -> Thread.currentThread().join(0, nanos));
        }
        Show.thrown("a negative sleep", () -> Thread.sleep(-1, 0));
        Show.thrown("no duration", () -> Thread.sleep(null));
        LockSupport.parkUntil(0);
        LockSupport.parkUntil("blocker", System.currentTimeMillis() + 1);
        LockSupport.parkNanos("blocker", 1000);
        Thread.onSpinWait();
        Show.line("blocker afterwards", LockSupport.getBlocker(Thread.currentThread()));
    }

    static void uninterruptibleWaits() throws InterruptedException {
        Semaphore semaphore = new Semaphore(0);
        ReentrantLock lock = new ReentrantLock();
        Condition signalled = lock.newCondition();
        AtomicInteger stage = new AtomicInteger();
        lock.lock();
        Thread helper = Thread.ofPlatform().start(() -> {
            lock.lock();
            stage.set(1);
            signalled.signal();
            lock.unlock();
            semaphore.release();
        });
        Thread.currentThread().interrupt();
        while (stage.get() == 0) signalled.awaitUninterruptibly();
        semaphore.acquireUninterruptibly();
        Show.line("still interrupted", Thread.interrupted(), lock.getHoldCount(), semaphore.availablePermits());
        helper.join();
    }

    static void handOvers() throws Exception {
        Semaphore permits = new Semaphore(1);
        SynchronousQueue<String> queue = new SynchronousQueue<>();
        FutureTask<String> taker = new FutureTask<>(() -> {
            permits.acquire(2);
            return queue.take();
        });
        Thread.startVirtualThread(taker);
        permits.release(2);
        queue.put("gift");
        Show.line("handed over", taker.get(), permits.availablePermits());
        ArrayBlockingQueue<Integer> narrow = new ArrayBlockingQueue<>(1);
        FutureTask<Integer> sum = new FutureTask<>(() -> narrow.take() + narrow.take() + narrow.take());
        Thread.startVirtualThread(sum);
        for (int i = 1; i <= 3; i++) narrow.put(i);
        Show.line("passed through", sum.get());
    }

    @SuppressWarnings("deprecation")
    static void threads() throws InterruptedException {
        Thread self = Thread.currentThread();
        Show.line("ids", self.threadId() == self.getId(), self.threadId() > 0, new Thread().threadId() != self.threadId());
        Show.line("default handler", Thread.getDefaultUncaughtExceptionHandler());
        Thread.ofPlatform().group(new ThreadGroup("own")).name("counter").start(() -> {
            Thread[] all = new Thread[2];
            Show.line("in a group", Thread.activeCount(), Thread.enumerate(all), all[0].getName(), all[1]);
        }).join();
    }

    static void executor(String label, ExecutorService executor, boolean queues) throws Exception {
        Show.line(label, executor.submit(() -> {}).get(), executor.submit(() -> {}, 7).get(),
                executor.submit(() -> Thread.currentThread().getName()).get());
        Show.thrown("no task", () -> executor.submit((Runnable) null));
        Show.thrown("no task among others", () -> executor.invokeAll(Arrays.<Callable<Integer>>asList(() -> 1, null)));
        CountDownLatch started = new CountDownLatch(1);
        Future<Boolean> blocked = executor.submit(() -> {
            started.countDown();
            return new CountDownLatch(1).await(60, TimeUnit.SECONDS);
        });
        Show.line("started", started.await(60, TimeUnit.SECONDS));
        if (queues) executor.execute(() -> Show.line("a withdrawn task ran"));
        executor.shutdown();
        Show.thrown("after shutdown", () -> executor.execute(() -> {}));
        Show.line("shut down", executor.isShutdown(), executor.isTerminated(), executor.awaitTermination(1, TimeUnit.MILLISECONDS));
        List<Runnable> withdrawn = executor.shutdownNow();
        Show.line("stopped", withdrawn.size(), executor.awaitTermination(60, TimeUnit.SECONDS));
        Show.thrown("the interrupted task", blocked::get);
    }
}
