import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.ArrayList;
import java.util.concurrent.locks.LockSupport;

/**
 * Threads that are in their states before Gate.run. An agent that is attached late has seen nothing of
 * how they got there, and the VM may have kept no record for it.
 */
public class OlderThreads implements Runnable {
    private static final String[] STATES = {"running", "parked", "waiting"};
    private static final int MAX_POLLS = 30_000;

    private final Kind kind;
    private final String state;
    private Thread thread;
    private volatile boolean arrived;
    private volatile boolean held = true;
    private volatile boolean reports;

    private OlderThreads(Kind kind, String state) {
        this.kind = kind;
        this.state = state;
    }

    public static void main(String[] args) throws InterruptedException {
        ArrayList<OlderThreads> all = new ArrayList<>();
        for (String state : STATES) {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                all.add(new OlderThreads(kind, state).start());
            }
        }
        Gate.run(() -> {
            for (OlderThreads older : all) {
                Gate.scope(older.kind.id + "/" + older.state, older::play);
                older.release();
            }
        });
    }

    /** Without Gate's waits, which are native. */
    private OlderThreads start() throws InterruptedException {
        try {
            thread = kind.newThread("older", this);
        } catch (RuntimeException lacksVirtualThreads) {
            return this;
        }
        thread.start();
        for (int polls = 0; !isInState() && polls < MAX_POLLS; polls++) {
            Thread.sleep(1);
        }
        return this;
    }

    private boolean isInState() {
        return arrived && (state.equals("running") || thread.getState() == Thread.State.WAITING);
    }

    private void play() {
        if (thread == null) {
            kind.newThread("older", this); // This time, inside the scope, the lack is reported.
        }
        Gate.await("the thread to be in its state", this::isInState);
        if (!state.equals("running")) {
            Threads.letRest(thread);
        }
        inspect(thread, kind == Kind.VIRTUAL);
        reports = true;
        release();
        reportEnd(kind == Kind.VIRTUAL);
    }

    private void release() {
        synchronized (this) {
            held = false;
            notifyAll();
        }
        if (thread != null) {
            LockSupport.unpark(thread);
            Threads.join(thread);
        }
    }

    @Override
    public void run() {
        try {
            stay();
        } catch (InterruptedException e) {
            return;
        }
        if (reports) {
            reportSelf(Thread.currentThread());
        }
    }

    private void stay() throws InterruptedException {
        while (held) {
            arrive();
            if (state.equals("parked")) {
                LockSupport.park();
            } else if (state.equals("waiting")) {
                synchronized (this) {
                    if (held) {
                        wait();
                    }
                }
            }
        }
    }

    private void arrive() {
        arrived = true;
    }

    private static native void inspect(Thread thread, boolean isVirtual);

    private static native void reportSelf(Thread self);

    private static native void reportEnd(boolean isVirtual);
}
