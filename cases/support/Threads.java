package gate;

import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

/** Makes threads on any VM, with or without virtual ones, and tells when one has unmounted or rests. */
public final class Threads {
    /** Ends the current scope as unsupported. */
    static final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsupported(String reason) {
            super(reason);
        }
    }

    static final boolean HAS_VIRTUAL = hasVirtual();
    private static final int YIELDS = 100;
    private static final int REST_POLLS = 500;
    private static volatile Boolean hasCarriers;
    private static volatile Boolean monitorsPin;

    private Threads() {}

    /** An unstarted daemon thread, so that a stuck one cannot keep the VM alive. */
    public static Thread platform(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        return thread;
    }

    /** An unstarted virtual thread. On a VM with none, the current scope ends as unsupported. */
    public static Thread virtual(String name, Runnable body) {
        if (!HAS_VIRTUAL) {
            throw new Unsupported("needs virtual threads");
        }
        return Thread.ofVirtual().name(name).unstarted(body);
    }

    public static boolean isVirtual(Thread thread) {
        return HAS_VIRTUAL && thread.isVirtual();
    }

    /** A bounded join, which blocks the scope if it runs out. */
    public static void join(Thread thread) {
        Gate.await("a thread to end", () -> hasEnded(thread));
    }

    /** Both tests, since a VM may show the state a moment before the thread stops being alive. */
    static boolean hasEnded(Thread thread) {
        return thread.getState() == Thread.State.TERMINATED && !thread.isAlive();
    }

    /**
     * Whether virtual threads run on carriers. A VM may instead bind each one to a thread of the operating
     * system for life, so that nothing mounts or unmounts. False too on a VM without virtual threads.
     * The first call may run a virtual thread named "witness" to its end.
     */
    public static boolean hasCarriers() {
        if (hasCarriers == null) {
            if (!HAS_VIRTUAL) {
                hasCarriers = false;
            } else if (carrier() != null) {
                hasCarriers = true;
            } else {
                // Carriers start on demand and end when idle, so finding none proves nothing yet. The
                // witness looks for itself: while it runs, its carrier must be alive.
                runToEnd(virtual("witness", () -> hasCarriers = carrier() != null || javaListsCarrier()));
            }
        }
        return hasCarriers;
    }

    /** A second opinion, so that a VM whose GetAllThreads loses carriers is not taken to have none. */
    private static boolean javaListsCarrier() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread instanceof ForkJoinWorkerThread) {
                return true;
            }
        }
        return false;
    }

    /** On a VM without carriers, the current scope ends as unsupported. */
    public static void requireCarriers() {
        String lack = lackOfCarriers();
        if (lack != null) {
            throw new Unsupported(lack);
        }
    }

    /** Null on a VM with carriers. The agent's need_carrier calls this too. */
    private static String lackOfCarriers() {
        if (hasCarriers()) {
            return null;
        }
        return HAS_VIRTUAL ? "needs virtual threads that run on carriers" : "needs virtual threads";
    }

    /**
     * Returns once the virtual thread that was mounted has left the only carrier. On a VM without carriers
     * it can only pause, so prefer {@link #settle}, which knows the threads to wait for.
     */
    public static void awaitFreeCarrier() {
        requireOneCarrier();
        Thread witness = virtual("witness", () -> {});
        if (hasCarriers()) {
            runToEnd(witness);
        } else {
            Gate.letOthersRun();
        }
    }

    /**
     * A VM may run a notified virtual thread for a moment, to send MonitorWaited, though it shows BLOCKED
     * before and after. This returns once that is over, by waking a later thread from a monitor. It does so
     * twice, since a VM may wake several at once in any order. Monitors must not pin.
     */
    static void awaitEarlierWakeups() {
        for (int round = 0; round < 2; round++) {
            Object lock = new Named("witness-lock");
            Thread witness = virtual("witness", () -> {
                synchronized (lock) {
                    // Only the entry matters.
                }
            });
            synchronized (lock) {
                witness.start();
                Gate.await("a witness to block", () -> witness.getState() == Thread.State.BLOCKED);
                awaitFreeCarrier();
            }
            join(witness);
        }
    }

    /**
     * For threads that Thread.getState shows parked, none of them pinned: returns once each is at rest,
     * and has unmounted if it can.
     */
    public static void settle(Thread... threads) {
        boolean mustUnmount = false;
        for (Thread thread : threads) {
            if (isVirtual(thread) && hasCarriers()) {
                mustUnmount = true;
            } else {
                letRest(thread);
            }
        }
        if (mustUnmount) {
            awaitFreeCarrier();
        }
    }

    /**
     * Lets a platform thread, or a virtual one that has no carrier or stays mounted on the only one, finish
     * entering the wait that Thread.getState already shows. Running out is no failure: a VM need not show
     * the wait in the carrier's state, and a wrong state of the thread itself is for a check to report.
     */
    public static void letRest(Thread thread) {
        Thread carrier = isVirtual(thread) ? carrier() : null;
        Gate.poll(() -> (carrier == null || hasStopped(carrier)) && showsAtRest(thread), REST_POLLS);
    }

    /**
     * On its way to a timed park, a carrier may wait for the lock of the VM's timer queue, which shows
     * as a blocker. It may leave that wait between two looks, so the state is read on both sides.
     */
    private static boolean hasStopped(Thread carrier) {
        return carrier.getState() != Thread.State.RUNNABLE && LockSupport.getBlocker(carrier) == null
                && carrier.getState() != Thread.State.RUNNABLE;
    }

    /** Whether JVMTI shows the thread waiting or blocked, or cannot tell. */
    private static native boolean showsAtRest(Thread thread);

    /**
     * With one of several carriers busy, a scheduler may overlook a thread that becomes ready just as
     * another carrier goes idle, until work comes from a new submitter.
     */
    static void nudgeCarriers() {
        if (HAS_VIRTUAL && !"1".equals(System.getProperty("jdk.virtualThreadScheduler.maxPoolSize", "1"))) {
            platform("nudger", () -> virtual("nudge", () -> {}).start()).start();
        }
    }

    /** The first live carrier, or null. JVMTI would take that null for the current thread or for all. */
    public static native Thread carrier();

    /**
     * The same for the checks at and below the id, once a virtual thread has run. If it is null they are
     * unsupported on a VM without carriers, and blocked on any other.
     */
    public static native Thread needCarrier(String id);

    static void requireOneCarrier() {
        if (!"1".equals(System.getProperty("jdk.virtualThreadScheduler.maxPoolSize"))) {
            throw new IllegalStateException("the expected file must say carriers = 1");
        }
    }

    /** Whether a monitor keeps a virtual thread mounted. The first call needs a free carrier. */
    static boolean monitorsPin() {
        requireCarriers();
        if (monitorsPin == null) {
            Thread witness = virtual("witness", () -> {});
            runToEnd(virtual("witness", () -> yieldInMonitor(witness)));
            join(witness);
        }
        return monitorsPin;
    }

    private static void yieldInMonitor(Thread witness) {
        synchronized (new Named("pin")) {
            witness.start();
            for (int i = 0; i < YIELDS && witness.isAlive(); i++) {
                Thread.yield();
            }
            monitorsPin = witness.isAlive();
        }
    }

    private static void runToEnd(Thread thread) {
        thread.start();
        join(thread);
    }

    private static boolean hasVirtual() {
        try {
            Thread.ofVirtual();
            return true;
        } catch (NoSuchMethodError | UnsupportedOperationException e) {
            return false;
        }
    }
}
