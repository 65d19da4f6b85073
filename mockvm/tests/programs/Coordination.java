import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Barriers, read-write locks and concurrent queues, under contention from both kinds of thread. */
public class Coordination {
    static int left;
    static int right;

    static void rounds() throws Exception {
        AtomicInteger round = new AtomicInteger();
        LongAdder indices = new LongAdder();
        LongAdder early = new LongAdder();
        CyclicBarrier barrier = new CyclicBarrier(4, () -> round.getAndUpdate(old -> old + 1));
        Threads.race(2, () -> {
            for (int i = 1; i <= 10; i++) {
                indices.add(barrier.await());
                if (round.get() != i) early.increment();
            }
        });
        Show.line("rounds", round, indices, early.intValue(), barrier.getParties(), barrier.isBroken());
    }

    static void breakBy(String label, CyclicBarrier barrier, Show.Action breaker) throws Exception {
        AtomicReference<String> outcome = new AtomicReference<>();
        Thread waiter = Thread.startVirtualThread(() -> {
            try {
                outcome.lazySet("passed " + barrier.await());
            } catch (Exception e) {
                outcome.lazySet(e.getClass().getName());
            }
        });
        Threads.await(() -> barrier.getNumberWaiting() == 1);
        Show.thrown(label, breaker);
        waiter.join();
        Show.line(label, outcome, barrier.isBroken(), barrier.getNumberWaiting());
        barrier.reset();
    }

    static void breaks() throws Exception {
        CyclicBarrier three = new CyclicBarrier(3);
        breakBy("timeout", three, () -> three.await(1, TimeUnit.MILLISECONDS));
        breakBy("reset", three, three::reset);
        breakBy("interrupt", three, () -> {
            Thread.currentThread().interrupt();
            three.await();
        });
        CyclicBarrier failing = new CyclicBarrier(2, () -> Integer.parseInt("action"));
        breakBy("action", failing, failing::await);
    }

    static void readersAndWriters() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        AtomicLong torn = new AtomicLong();
        Threads.race(2, () -> {
            for (int i = 0; i < 20; i++) {
                lock.writeLock().lock();
                left++;
                Thread.yield();
                right++;
                lock.readLock().lock();
                lock.writeLock().unlock();
                int seen = left;
                Thread.yield();
                lock.readLock().lockInterruptibly();
                if (seen != right) torn.getAndUpdate(old -> old + 1);
                lock.readLock().unlock();
                lock.readLock().unlock();
            }
        });
        Show.line("guarded", left, right, torn);
    }

    static void holds() throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
        lock.readLock().lock();
        Threads.race(1, () -> lock.readLock().lock());
        Show.line("shared", lock.getReadLockCount(), lock.writeLock().tryLock(1, TimeUnit.MILLISECONDS), lock.isWriteLocked());
        Show.thrown("not the writer", lock.writeLock()::unlock);
        ReentrantReadWriteLock owned = new ReentrantReadWriteLock();
        Show.line("reentered", owned.writeLock().tryLock(), owned.writeLock().tryLock(), owned.isWriteLockedByCurrentThread());
        owned.writeLock().unlock();
        Threads.race(1, () -> Show.line("excluded", owned.readLock().tryLock(), owned.isWriteLocked(), owned.isWriteLockedByCurrentThread()));
        Show.thrown("not a reader", owned.readLock()::unlock);
    }

    static void queues() throws Exception {
        BlockingQueue<Integer> bounded = new ArrayBlockingQueue<>(1);
        Queue<Integer> taken = new ConcurrentLinkedQueue<>();
        Threads.race(2, () -> {
            for (int i = 0; i < 10; i++) {
                bounded.put(i);
                taken.add(bounded.take());
            }
        });
        Show.line("queues", taken.size(), taken.peek(), taken.remove(9), bounded.offer(1), bounded.offer(2));
        int sum = 0;
        for (Integer next; (next = taken.poll()) != null;) sum += next;
        AtomicInteger cell = new AtomicInteger(sum);
        Show.line("exchange", cell.compareAndExchange(0, 1), cell.compareAndExchange(sum, 2), cell);
    }

    public static void main(String[] args) throws Exception {
        rounds();
        breaks();
        readersAndWriters();
        holds();
        queues();
    }
}
