package java.util.concurrent;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import jdk.internal.util.Deadline;

public class CyclicBarrier {
    private static final int TIMED_OUT = -1;

    private static final class Round {
        int arrivals;
        boolean passed;
        boolean broken;
    }

    private final int parties;
    private final Runnable action;
    /** Guards every round. */
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition roundEnded = lock.newCondition();
    private volatile Round round = new Round();

    public CyclicBarrier(int parties) { this(parties, null); }

    public CyclicBarrier(int parties, Runnable action) {
        if (parties <= 0) throw new IllegalArgumentException();
        this.parties = parties;
        this.action = action;
    }

    public int getParties() { return parties; }
    public int getNumberWaiting() { return isBroken() ? 0 : round.arrivals; }
    public boolean isBroken() { return round.broken; }
    public int await() throws InterruptedException, BrokenBarrierException { return arrive(Deadline.FOREVER); }

    public int await(long time, TimeUnit unit) throws InterruptedException, BrokenBarrierException, TimeoutException {
        int index = arrive(Deadline.after(time, unit));
        if (index == TIMED_OUT) throw new TimeoutException();
        return index;
    }

    public void reset() {
        lock.lock();
        end(round);
        round = new Round();
        lock.unlock();
    }

    private int arrive(Deadline deadline) throws InterruptedException, BrokenBarrierException {
        lock.lock();
        Round joined = round;
        try {
            if (joined.broken) throw new BrokenBarrierException();
            if (Thread.interrupted()) throw new InterruptedException();
            int index = parties - ++joined.arrivals;
            if (index > 0) return awaitOthers(joined, deadline) ? index : TIMED_OUT;
            if (action != null) action.run();
            joined.passed = true;
            round = new Round();
            return index;
        } finally {
            end(joined);
            lock.unlock();
        }
    }

    private boolean awaitOthers(Round joined, Deadline deadline) throws InterruptedException, BrokenBarrierException {
        try {
            while (!joined.passed && !joined.broken && deadline.await(roundEnded)) continue;
        } catch (InterruptedException e) {
            if (!joined.passed && !joined.broken) throw e;
            // The round ended first, so the interrupt belongs to what comes next.
            Thread.currentThread().interrupt();
        }
        if (joined.broken) throw new BrokenBarrierException();
        return joined.passed;
    }

    /** Whoever leaves a round that has not passed breaks it. */
    private void end(Round left) {
        left.broken = !left.passed;
        roundEnded.signalAll();
    }
}
