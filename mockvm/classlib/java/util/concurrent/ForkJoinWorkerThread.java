package java.util.concurrent;

/** Tools recognise carriers by this class; there is no pool behind it. */
public class ForkJoinWorkerThread extends Thread {
    protected ForkJoinWorkerThread(ThreadGroup group, String name) { super(group, null, name, 0, false); }
}
