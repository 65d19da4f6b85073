import gate.Gate;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

/** The threads and the groups are named after their numbers. */
public class ManyThreads {
    private static final long STACK_BYTES = 256 * 1024;
    private static final Object LOCK = new Object();

    private static volatile boolean isReleased;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("platform", ManyThreads::platform);
            Gate.scope("virtual", ManyThreads::virtual);
        });
    }

    private static void platform() {
        ThreadGroup group = new ThreadGroup("many");
        ThreadGroup[] subgroups = new ThreadGroup[Gate.MANY];
        Thread[] threads = new Thread[Gate.MANY];
        for (int i = 0; i < Gate.MANY; i++) {
            subgroups[i] = new ThreadGroup(group, Integer.toString(i));
            threads[i] = new Thread(group, ManyThreads::contendAndWait, Integer.toString(i), STACK_BYTES);
            threads[i].setDaemon(true);
        }
        watch(LOCK, false);
        try {
            synchronized (LOCK) {
                start(threads, Thread.State.BLOCKED);
                checkContenders();
            }
            await(threads, Thread.State.WAITING);
            checkPlatformLists(group, subgroups);
            checkLists(threads, false);
        } finally {
            synchronized (LOCK) {
                isReleased = true;
                LOCK.notifyAll();
            }
        }
        finish(threads, false);
    }

    private static void contendAndWait() {
        synchronized (LOCK) {
            while (!isReleased) {
                try {
                    LOCK.wait();
                } catch (InterruptedException e) {
                    return;
                }
            }
        }
    }

    private static void virtual() {
        Thread[] threads = new Thread[Gate.MANY];
        for (int i = 0; i < Gate.MANY; i++) {
            threads[i] = Threads.virtual(Integer.toString(i), ManyThreads::park);
        }
        watch(LOCK, true);
        try {
            start(threads, Thread.State.WAITING);
            checkLists(threads, true);
        } finally {
            isReleased = true;
            for (Thread thread : threads) {
                LockSupport.unpark(thread);
            }
        }
        finish(threads, true);
    }

    private static void park() {
        while (!isReleased) {
            LockSupport.park();
        }
    }

    private static void start(Thread[] threads, Thread.State state) {
        isReleased = false;
        for (Thread thread : threads) {
            thread.start();
        }
        await(threads, state);
    }

    private static void await(Thread[] threads, Thread.State state) {
        for (Thread thread : threads) {
            Gate.await("a thread to be " + state, () -> thread.getState() == state);
        }
    }

    private static void finish(Thread[] threads, boolean areVirtual) {
        for (Thread thread : threads) {
            Threads.join(thread);
        }
        checkEvents(areVirtual);
    }

    private static native void watch(Object lock, boolean areVirtual);

    private static native void checkContenders();

    /** The subgroups are passed to keep them alive. */
    private static native void checkPlatformLists(ThreadGroup group, ThreadGroup[] subgroups);

    private static native void checkLists(Thread[] threads, boolean areVirtual);

    private static native void checkEvents(boolean areVirtual);
}
