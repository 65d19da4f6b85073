package jdk.internal.vm;

import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.loader.AppClassLoader;

/** A platform thread that virtual threads are mounted on. The VM makes and starts it. */
public final class CarrierThread extends ForkJoinWorkerThread {
    CarrierThread(int number) {
        super(ThreadGroup.CARRIERS, "ForkJoinPool-1-worker-" + number);
        setDaemon(true);
        setPriority(NORM_PRIORITY);
        setContextClassLoader(AppClassLoader.INSTANCE);
    }

    /** Agents expect a carrier to have a pool's worth of frames, and look at those below the top. */
    public void run() {
        Runnable pool = new Pool();
        pool.run();
    }

    private final class Pool implements Runnable {
        public void run() { serve(); }
    }

    private void serve() { carry(); }

    private native void carry();
}
