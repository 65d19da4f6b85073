/** A thread that the hunt's calls aim at. It does laps of its work until the scenario is over. */
final class HuntTarget implements Runnable {
    static final Thread[] THREADS = new Thread[8];
    static volatile boolean hasAgent;
    static volatile boolean done;
    private static volatile boolean hasFailed;

    private final HuntWork work;
    private final boolean isShortLived;
    private volatile boolean hasBegun;
    private volatile boolean hasLapped;

    private HuntTarget(HuntWork work, boolean isShortLived) {
        this.work = work;
        this.isShortLived = isShortLived;
    }

    static Thread create(int index, boolean isVirtual, Runnable body) {
        return THREADS[index] = isVirtual ? Thread.ofVirtual().unstarted(body) : new Thread(body);
    }

    static HuntTarget lasting(int index, boolean isVirtual, int... plan) {
        HuntTarget target = new HuntTarget(new HuntWork(index, plan), false);
        create(index, isVirtual, target).start();
        return target;
    }

    /** Returns the thread that puts one new thread after another in the slot. Each does one lap. */
    static Thread shortLived(int index, boolean isVirtual, int... plan) {
        Thread spawner = new Thread(() -> {
            while (!done) {
                runToEnd(create(index, isVirtual, new HuntTarget(new HuntWork(index, plan), true)));
            }
        });
        spawner.start();
        return spawner;
    }

    /** It is interrupted, like an ended one, since that status outlives a thread in some VMs' states. */
    static void leaveNew(int index, boolean isVirtual) {
        create(index, isVirtual, new Thread()).interrupt();
    }

    static void leaveEnded(int index, boolean isVirtual) {
        runToEnd(create(index, isVirtual, () -> Thread.currentThread().interrupt()));
    }

    static void runToEnd(Thread thread) {
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean isUnderWay() {
        return hasLapped || hasBegun && THREADS[work.index].getState() != Thread.State.RUNNABLE;
    }

    @Override
    public void run() {
        hasBegun = true;
        do {
            try {
                work.sum = work.lap();
            } catch (Throwable e) {
                work.sum = outcomeOf(e);
            }
            if (hasAgent) lapped(work.index, work.sum, work.seenMark, work.edition, work.keepsLock());
            hasLapped = true;
            Thread.interrupted();
        } while (!done && !isShortLived);
    }

    /** -1 for what the scenario or a full heap may throw, and -2 for all else. */
    private static long outcomeOf(Throwable e) {
        if (e == HuntWork.STOP || e instanceof InterruptedException || e instanceof OutOfMemoryError) return -1;
        if (!hasFailed) e.printStackTrace();
        hasFailed = true;
        return -2;
    }

    private static native void lapped(int index, long sum, int mark, int edition, boolean keepsLock);
}
