package gate;

import java.util.concurrent.locks.LockSupport;

/** A thread that runs the steps it is given, one at a time, and is parked in between. */
public final class Actor {
    public final Thread thread;
    private volatile Gate.Body step;
    private volatile Exception failure;
    private volatile boolean finishing;

    /** Not started yet. */
    public Actor(Kind kind, String name) {
        thread = kind.newThread(name, this::serve);
    }

    /** A platform thread of that group, not started yet. */
    public Actor(ThreadGroup group, String name) {
        thread = new Thread(group, this::serve, name);
        thread.setDaemon(true);
    }

    /** Returns once the thread is parked. */
    public Actor start() {
        thread.start();
        awaitIdle();
        return this;
    }

    /** Returns once the step has run and the thread is parked again. */
    public void run(Gate.Body next) {
        begin(next);
        awaitIdle();
    }

    /** Hands over a step without waiting for it. */
    public void begin(Gate.Body next) {
        step = next;
        LockSupport.unpark(thread);
    }

    /** Whether the last step has run to its end. */
    public boolean isDone() {
        return step == null;
    }

    /** Blocks the scope if the step threw. */
    public void awaitIdle() {
        Gate.await("an actor to park", () -> isDone() && thread.getState() == Thread.State.WAITING);
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
    }

    public void finish() {
        finishing = true;
        LockSupport.unpark(thread);
        Threads.join(thread);
    }

    private void serve() {
        while (!finishing) {
            if (step == null) {
                LockSupport.park();
                continue;
            }
            try {
                step.run();
            } catch (Exception e) {
                failure = e;
            }
            step = null;
        }
    }
}
