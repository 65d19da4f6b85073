package java.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    // All exist from the start, so that the first virtual thread needs no monitor to add its own.
    static final ThreadGroup SYSTEM = new ThreadGroup("system", null);
    static final ThreadGroup MAIN = new ThreadGroup("main", SYSTEM);
    static final ThreadGroup VIRTUAL = new ThreadGroup("VirtualThreads", SYSTEM);
    /** Public only for CarrierThread. Null where virtual threads are bound to OS threads of their own. */
    public static final ThreadGroup CARRIERS = hasCarriers() ? new ThreadGroup("CarrierThreads", SYSTEM) : null;

    static {
        SYSTEM.groups = CARRIERS == null ? new ThreadGroup[] {MAIN, VIRTUAL} : new ThreadGroup[] {MAIN, VIRTUAL, CARRIERS};
    }

    private static native boolean hasCarriers();

    // The VM knows these fields by name.
    private final String name;
    private final ThreadGroup parent;
    private volatile int maxPriority = Thread.MAX_PRIORITY;
    private volatile boolean daemon;
    private volatile ThreadGroup[] groups = {};

    private ThreadGroup(String name, ThreadGroup parent) {
        this.name = name;
        this.parent = parent;
    }

    public ThreadGroup(String name) { this(Thread.currentThread().getThreadGroup(), name); }

    public ThreadGroup(ThreadGroup parent, String name) {
        this(name, parent);
        maxPriority = parent.maxPriority;
        daemon = parent.daemon;
        synchronized (parent) {
            ThreadGroup[] grown = Arrays.copyOf(parent.groups, parent.groups.length + 1);
            grown[grown.length - 1] = this;
            parent.groups = grown;
        }
    }

    public final String getName() { return name; }
    public final ThreadGroup getParent() { return parent; }
    public final int getMaxPriority() { return maxPriority; }
    public final boolean isDaemon() { return daemon; }
    public final void setDaemon(boolean on) { daemon = on; }
    public String toString() { return getClass().getName() + "[name=" + name + ",maxpri=" + maxPriority + "]"; }

    public final void setMaxPriority(int priority) {
        if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY || this == VIRTUAL) return;
        maxPriority = parent == null ? priority : Math.min(priority, parent.maxPriority);
        for (ThreadGroup child : groups) child.setMaxPriority(priority);
    }

    public final boolean parentOf(ThreadGroup group) {
        while (group != null && group != this) group = group.parent;
        return group == this;
    }

    public int activeCount() { return threads(true).size(); }
    public int activeGroupCount() { return subgroups(true).size(); }
    public int enumerate(Thread[] into) { return enumerate(into, true); }
    public int enumerate(Thread[] into, boolean recurse) { return fill(into, threads(recurse)); }
    public int enumerate(ThreadGroup[] into) { return enumerate(into, true); }
    public int enumerate(ThreadGroup[] into, boolean recurse) { return fill(into, subgroups(recurse)); }

    public final void interrupt() {
        for (Thread thread : threads(true)) thread.interrupt();
    }

    private List<Thread> threads(boolean recurse) {
        List<Thread> found = new ArrayList<>();
        for (Thread thread : Thread.platformThreads()) {
            ThreadGroup group = thread.getThreadGroup();
            if (recurse ? parentOf(group) : group == this) found.add(thread);
        }
        return found;
    }

    private List<ThreadGroup> subgroups(boolean recurse) {
        List<ThreadGroup> found = new ArrayList<>();
        for (ThreadGroup child : groups) {
            found.add(child);
            if (recurse) found.addAll(child.subgroups(true));
        }
        return found;
    }

    private static int fill(Object[] into, List<?> found) {
        int count = Math.min(into.length, found.size());
        System.arraycopy(found.toArray(), 0, into, 0, count);
        return count;
    }

    public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler next = parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (next != null) {
            next.uncaughtException(thread, thrown);
        } else {
            System.err.print("Exception in thread \"" + thread.getName() + "\" " + thrown.report());
        }
    }
}
