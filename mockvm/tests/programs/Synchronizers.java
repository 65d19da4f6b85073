import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Atomics, locks, latches, queues and executors, under contention from both kinds of thread. */
public class Synchronizers {
    static int guarded;

    static void counters(boolean fair) throws Exception {
        ReentrantLock lock = new ReentrantLock(fair);
        Semaphore permits = new Semaphore(2, fair);
        AtomicInteger inside = new AtomicInteger();
        AtomicLong crowded = new AtomicLong();
        AtomicReference<String> trail = new AtomicReference<>("");
        Map<Integer, Integer> tally = new ConcurrentHashMap<>();
        Threads.race(3, () -> {
            for (int i = 0; i < 40; i++) {
                permits.acquire();
                if (inside.incrementAndGet() > 2) crowded.incrementAndGet();
                lock.lock();
                int old = guarded;
                Thread.yield();
                guarded = old + 1;
                lock.unlock();
                inside.decrementAndGet();
                permits.release();
                trail.updateAndGet(text -> text + ".");
                tally.merge(i % 2, 1, Integer::sum);
            }
        });
        Show.line("counters", guarded, crowded, trail.get().length(), tally.get(0), permits.availablePermits());
    }

    static void lockWaiters(Thread.Builder kind) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition condition = lock.newCondition();
        Show.thrown("unlock unowned", lock::unlock);
        Show.thrown("signal unowned", condition::signal);
        lock.lock();
        lock.lock();
        Show.line("timed await", condition.await(1, TimeUnit.MILLISECONDS), lock.getHoldCount());
        Thread quitter = kind.start(() -> Show.thrown("interrupted in line", lock::lockInterruptibly));
        Threads.await(() -> lock.hasQueuedThread(quitter));
        Thread stayer = kind.start(() -> {
            lock.lock();
            Show.line("kept its interrupt", Thread.interrupted());
            condition.signal();
            lock.unlock();
        });
        Threads.await(() -> lock.getQueueLength() == 2);
        stayer.interrupt();
        quitter.interrupt();
        quitter.join();
        condition.await();
        Show.line("signalled", lock.getHoldCount(), lock.hasQueuedThreads());
    }

    static void queue(BlockingQueue<Integer> queue) throws Exception {
        AtomicInteger roles = new AtomicInteger();
        AtomicInteger sum = new AtomicInteger();
        Threads.race(2, () -> {
            boolean gives = roles.getAndIncrement() % 2 == 0;
            for (int i = 1; i <= 50; i++) {
                if (gives) queue.put(i);
                else sum.addAndGet(queue.take());
            }
        });
        Show.line("queue", sum, queue.poll(1, TimeUnit.MILLISECONDS), queue.offer(1), queue.offer(2),
                queue.offer(3, 1, TimeUnit.MILLISECONDS), queue.size(), queue.poll());
    }

    static void executor(ExecutorService executor) throws Exception {
        try (executor) {
            List<Callable<Integer>> tasks = new ArrayList<>();
            for (int n : List.of(1, 2, 3, 4, 5)) tasks.add(() -> n * n);
            for (Future<Integer> square : executor.invokeAll(tasks)) System.out.print(square.get() + " ");
            Show.thrown("failing task", () -> executor.submit(() -> List.of().get(0)).get());
            CountDownLatch started = new CountDownLatch(1);
            Future<Integer> stuck = executor.submit(() -> {
                started.countDown();
                return new SynchronousQueue<Integer>().take();
            });
            started.await();
            Show.thrown("timed get", () -> stuck.get(1, TimeUnit.MILLISECONDS));
            Show.line("cancel", stuck.cancel(true), stuck.isDone(), stuck.cancel(true));
            Show.thrown("cancelled get", stuck::get);
        }
        Show.line("closed", executor.isTerminated());
        Show.thrown("late task", () -> executor.execute(() -> {}));
    }

    static void crowd() throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        CountDownLatch passed = new CountDownLatch(1000);
        for (int i = 0; i < 1000; i++) {
            Thread.startVirtualThread(Threads.reporting(() -> {
                gate.await();
                passed.countDown();
            }));
        }
        Show.line("gate shut", passed.await(1, TimeUnit.MILLISECONDS), passed.getCount());
        gate.countDown();
        passed.await();
        Show.line("gate open", passed.getCount());
    }

    public static void main(String[] args) throws Exception {
        counters(false);
        counters(true);
        for (Thread.Builder kind : Threads.bothKinds()) lockWaiters(kind);
        queue(new SynchronousQueue<>());
        queue(new LinkedBlockingQueue<>(2));
        executor(Executors.newFixedThreadPool(2));
        executor(Executors.newSingleThreadExecutor());
        executor(Executors.newCachedThreadPool());
        executor(Executors.newVirtualThreadPerTaskExecutor());
        crowd();
    }
}
