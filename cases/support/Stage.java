package gate;

import java.util.concurrent.locks.LockSupport;

/** Brings one thread into one situation, has it probed, and releases it. */
final class Stage {
    /** A target that never ended: it may hold the carrier, and shares the native half's state. */
    private static Thread straggler;

    private final Situation situation;
    private final State state;
    private final Target target;
    private final Thread runner;
    private Thread subject;
    private volatile Thread rival;
    private volatile boolean probed;
    private boolean staysMounted;

    Stage(Situation situation) {
        this.situation = situation;
        state = situation.state;
        target = new Target(situation, this);
        runner = situation.kind.newThread("target", target);
        subject = runner;
    }

    void play() {
        if (!Natives.admits(situation.kind.ordinal(), state.id, situation.variant.name, state.isSelf(),
                situation.suspended, situation.interrupted, situation.locking)) {
            return;
        }
        prepare();
        if (state == State.AT_EVENT
                && !Natives.setBreakpoint(situation.variant.holder, situation.variant.method)) {
            return;
        }
        try {
            reachAndProbe();
        } finally {
            release();
        }
        if (probed) {
            probe(true);
        }
    }

    /** Runs on the target. */
    void probeSelf() {
        try {
            modifyAndProbe();
        } finally {
            target.held = false;
        }
    }

    /** Runs on the target, which then yields the only carrier to the rival. */
    void startRival() {
        rival = Threads.virtual("rival", Natives::stay);
        rival.start();
    }

    private void prepare() {
        if (straggler != null && straggler.isAlive()) {
            throw new IllegalStateException("the thread of an earlier situation never ended");
        }
        Natives.reset();
        if (situation.kind == Kind.PLATFORM) {
            return;
        }
        Threads.requireOneCarrier();
        if (situation.kind == Kind.CARRIER || state == State.YIELDED) {
            Threads.requireCarriers();
        }
        boolean usesMonitor = situation.locking || state.isInObjectWait() || state.isContending();
        staysMounted = !Threads.hasCarriers() || state.isPinned() || (usesMonitor && Threads.monitorsPin());
        if (state == State.YIELDED && staysMounted) {
            throw new Threads.Unsupported("needs a virtual thread to unmount while it owns a monitor");
        }
    }

    private void reachAndProbe() {
        if (state.isContending()) {
            contendAndProbe();
        } else if (state.isSelf()) {
            runner.start();
            Threads.join(runner);
        } else {
            reach();
            modifyAndProbe();
        }
    }

    private void reach() {
        if (state == State.NEW) {
            return;
        }
        target.held = state != State.TERMINATED;
        runner.start();
        if (state == State.TERMINATED) {
            Threads.join(runner);
        } else if (state == State.RUNNING) {
            Gate.await("the target to run", () -> target.laps != 0);
        } else if (state.isInterruptible()) {
            awaitWaiting();
        } else {
            Gate.await("the target to arrive", Natives::arrived);
        }
    }

    private void contendAndProbe() {
        if (state.plain == State.NOTIFIED) {
            runner.start();
            awaitWaiting();
        }
        synchronized (target.monitor) {
            if (state.plain == State.NOTIFIED) {
                target.monitor.notify();
            } else {
                runner.start();
            }
            Gate.await("the target to block",
                    () -> target.aboutToBlock && runner.getState() == Thread.State.BLOCKED);
            settle();
            if (state.plain == State.NOTIFIED && situation.kind != Kind.PLATFORM && !staysMounted) {
                Threads.awaitEarlierWakeups();
            }
            modifyAndProbe();
            target.held = false;
        }
    }

    private void awaitWaiting() {
        // Either kind of waiting will do: some VMs confuse them, which is for a check to show.
        Gate.await("the target to wait", () -> {
            Thread.State seen = target.aboutToBlock ? runner.getState() : Thread.State.RUNNABLE;
            return seen == Thread.State.WAITING || seen == Thread.State.TIMED_WAITING;
        });
        synchronized (target.monitor) {
            // A thread may show as waiting before it has let go of the monitor.
        }
        settle();
    }

    /** A thread shows its new state before it has stopped, or has unmounted. */
    private void settle() {
        if (staysMounted || situation.kind == Kind.PLATFORM) {
            Threads.letRest(runner);
        } else {
            Threads.awaitFreeCarrier();
        }
    }

    private void modifyAndProbe() {
        if (situation.kind == Kind.CARRIER) {
            Thread carrier = Threads.carrier();
            if (carrier == null) {
                throw new IllegalStateException("no live thread is a ForkJoinWorkerThread");
            }
            subject = carrier;
        }
        if (situation.interrupted) {
            subject.interrupt();
        }
        if (!situation.suspended || Natives.suspend(subject)) {
            probed = true;
            probe(false);
        }
    }

    private void probe(boolean afterwards) {
        boolean self = state.isSelf() && !afterwards;
        Natives.probe(afterwards, self && state == State.SELF_NULL ? null : subject, subject, runner,
                target, situation.kind.ordinal(), state.id, situation.variant.name, self,
                situation.suspended, situation.interrupted, situation.locking);
    }

    private void release() {
        target.held = false;
        Natives.release();
        if (state == State.NEW && !runner.isAlive()) {
            return;
        }
        straggler = runner;
        Natives.resume(subject);
        if (subject != runner) {
            Natives.resume(runner);
        }
        wake();
        Threads.join(runner);
        if (rival != null) {
            Threads.join(rival);
        }
    }

    private void wake() {
        if (state.plain == State.SLEEPING) {
            runner.interrupt();
        } else if (state.plain == State.PARKED || state.plain == State.TIMED_PARKED) {
            LockSupport.unpark(runner);
        } else if (state.isInObjectWait() || state.plain == State.NOTIFIED) {
            synchronized (target.monitor) {
                target.monitor.notifyAll();
            }
        }
    }
}
