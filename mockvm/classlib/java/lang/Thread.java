package java.lang;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import jdk.internal.loader.AppClassLoader;

/** Nothing that a virtual thread's life passes through here takes a monitor, since that could pin it. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    private static final long NANOS_PER_MILLI = 1_000_000;
    // Ordinals of State, so that joining does not load it.
    private static final int STATE_NEW = 0;
    private static final int STATE_TERMINATED = 5;

    private static int unnamedCount;
    private static volatile UncaughtExceptionHandler defaultHandler;

    // The VM knows these fields by name.
    private final long tid = nextId();
    private volatile String name;
    private int priority = NORM_PRIORITY;
    private boolean daemon;
    private ThreadGroup group;
    private ClassLoader contextClassLoader;
    private volatile boolean interrupted;

    Runnable task;
    ThreadLocal.Binding locals;
    private volatile UncaughtExceptionHandler handler;
    /** Public only for LockSupport. */
    public volatile Object parkBlocker;

    public enum State {
        NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED;

        /** Programs poll getState, and values() would make an array each time. */
        static final State[] BY_ORDINAL = values();
    }

    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    public interface Builder {
        Builder name(String name);
        Builder name(String prefix, long start);
        Builder inheritInheritableThreadLocals(boolean inherit);
        Builder uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        Thread unstarted(Runnable task);
        Thread start(Runnable task);
        ThreadFactory factory();

        interface OfPlatform extends Builder {
            OfPlatform name(String name);
            OfPlatform name(String prefix, long start);
            OfPlatform inheritInheritableThreadLocals(boolean inherit);
            OfPlatform uncaughtExceptionHandler(UncaughtExceptionHandler handler);
            OfPlatform group(ThreadGroup group);
            OfPlatform daemon(boolean on);
            OfPlatform priority(int priority);
            OfPlatform stackSize(long bytes);
            default OfPlatform daemon() { return daemon(true); }
        }

        interface OfVirtual extends Builder {
            OfVirtual name(String name);
            OfVirtual name(String prefix, long start);
            OfVirtual inheritInheritableThreadLocals(boolean inherit);
            OfVirtual uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        }
    }

    public Thread() { this(null, null, nextName()); }
    public Thread(Runnable task) { this(null, task, nextName()); }
    public Thread(String name) { this(null, null, name); }
    public Thread(Runnable task, String name) { this(null, task, name); }
    public Thread(ThreadGroup group, Runnable task) { this(group, task, nextName()); }
    public Thread(ThreadGroup group, String name) { this(group, null, name); }
    public Thread(ThreadGroup group, Runnable task, String name) { this(group, task, name, 0, true); }
    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) { this(group, task, name, stackSize, true); }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize, boolean inheritLocals) {
        this(task, name, inheritLocals);
        Thread parent = currentThread();
        this.group = group != null ? group : parent.group;
        daemon = parent.daemon;
        priority = Math.min(parent.priority, this.group.getMaxPriority());
        if (stackSize > 0) setStackSize0(stackSize);
    }

    /** Makes a virtual thread, which is also where a platform thread begins. */
    Thread(Runnable task, String name, boolean inheritLocals) {
        if (name == null) throw new NullPointerException("name cannot be null");
        this.task = task;
        this.name = name;
        group = ThreadGroup.VIRTUAL;
        daemon = true;
        Thread parent = currentThread();
        contextClassLoader = inheritLocals ? parent.contextClassLoader : AppClassLoader.INSTANCE;
        if (inheritLocals && parent.locals != null) locals = ThreadLocal.inherit(parent.locals);
    }

    /** The VM runs this on the main thread and on attached threads, which have no parent. */
    private Thread(ThreadGroup groupOrNull, String nameOrNull, boolean daemon) {
        this.daemon = daemon;
        name = nameOrNull != null ? nameOrNull : nextName();
        group = groupOrNull != null ? groupOrNull : ThreadGroup.MAIN;
        contextClassLoader = AppClassLoader.INSTANCE;
    }

    public static native Thread currentThread();
    public static native void onSpinWait();
    public static native boolean holdsLock(Object object);
    static native long nextId();
    static native void yield0();
    static native void sleepNanos0(long nanos) throws InterruptedException;
    static native Thread[] platformThreads();
    private native void setStackSize0(long bytes);
    native void start0();
    native void interrupt0();
    native int state0();
    native long[] captureFrames();
    native Thread carrier0();
    native void joinVirtual0(long nanos) throws InterruptedException;

    static synchronized String nextName() { return "Thread-" + unnamedCount++; }

    public static Builder.OfPlatform ofPlatform() { return new ThreadBuilder.Platform(); }
    public static Builder.OfVirtual ofVirtual() { return new ThreadBuilder.Virtual(); }

    public static Thread startVirtualThread(Runnable task) {
        Thread thread = new VirtualThread(task, "", true);
        thread.start();
        return thread;
    }

    public void start() { start0(); }

    public void run() {
        if (task != null) task.run();
    }

    public static void yield() { yield0(); }
    public static void sleep(long millis) throws InterruptedException { sleepNanos0(toNanos(millis, 0)); }
    public static void sleep(long millis, int nanos) throws InterruptedException { sleepNanos0(toNanos(millis, nanos)); }

    public static void sleep(Duration duration) throws InterruptedException {
        if (!duration.isNegative()) sleepNanos0(TimeUnit.NANOSECONDS.convert(duration));
    }

    public void interrupt() { interrupt0(); }
    public boolean isInterrupted() { return interrupted; }

    public static boolean interrupted() {
        Thread self = currentThread();
        // Clearing a flag that was seen unset could lose an interrupt that arrives in between.
        if (!self.interrupted) return false;
        self.interrupted = false;
        return true;
    }

    public final void join() throws InterruptedException { joinNanos(0); }
    public final void join(long millis) throws InterruptedException { joinNanos(toNanos(millis, 0)); }
    public final void join(long millis, int nanos) throws InterruptedException { joinNanos(toNanos(millis, nanos)); }

    public final boolean join(Duration duration) throws InterruptedException {
        if (state0() == STATE_NEW) throw new IllegalThreadStateException("Thread not started");
        long nanos = TimeUnit.NANOSECONDS.convert(duration);
        if (nanos > 0) joinNanos(nanos);
        return !isAlive();
    }

    /** Zero is for ever. */
    private void joinNanos(long nanos) throws InterruptedException {
        if (isVirtual()) {
            if (isAlive()) joinVirtual0(nanos);
            return;
        }
        long start = nanos == 0 ? 0 : System.nanoTime();
        synchronized (this) {
            while (isAlive()) {
                if (nanos == 0) {
                    wait(0);
                } else {
                    long left = nanos - (System.nanoTime() - start);
                    if (left <= 0) return;
                    wait(left / NANOS_PER_MILLI, (int) (left % NANOS_PER_MILLI));
                }
            }
        }
    }

    private static void checkTimeout(long millis, int nanos) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (nanos < 0 || nanos >= NANOS_PER_MILLI) {
            throw new IllegalArgumentException("nanosecond timeout value out of range");
        }
    }

    private static long toNanos(long millis, int nanos) {
        checkTimeout(millis, nanos);
        return millis >= Long.MAX_VALUE / NANOS_PER_MILLI ? Long.MAX_VALUE : millis * NANOS_PER_MILLI + nanos;
    }

    static long roundUpToMillis(long millis, int nanos) {
        checkTimeout(millis, nanos);
        return nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis;
    }

    public State getState() { return State.BY_ORDINAL[state0()]; }

    public final boolean isAlive() {
        int state = state0();
        return state != STATE_NEW && state != STATE_TERMINATED;
    }

    public final boolean isVirtual() { return this instanceof VirtualThread; }
    public final long threadId() { return tid; }
    public long getId() { return tid; }
    public final String getName() { return name; }
    public final void setName(String name) { this.name = Objects.requireNonNull(name, "name cannot be null"); }
    public final ThreadGroup getThreadGroup() { return state0() == STATE_TERMINATED ? null : group; }
    public ClassLoader getContextClassLoader() { return contextClassLoader; }
    public void setContextClassLoader(ClassLoader loader) { contextClassLoader = loader; }
    public final int getPriority() { return priority; }
    public final boolean isDaemon() { return daemon; }

    public final void setPriority(int priority) {
        checkPriority(priority);
        if (!isVirtual()) this.priority = Math.min(priority, group.getMaxPriority());
    }

    static void checkPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
    }

    public final void setDaemon(boolean on) {
        if (isVirtual() && !on) throw new IllegalArgumentException("a virtual thread is always a daemon");
        if (isAlive()) throw new IllegalThreadStateException();
        daemon = on;
    }

    public String toString() {
        ThreadGroup current = getThreadGroup();
        return "Thread[#" + tid + "," + name + "," + priority + "," + (current == null ? "" : current.getName()) + "]";
    }

    public StackTraceElement[] getStackTrace() { return StackTraceElement.of(isAlive() ? captureFrames() : null); }
    public static void dumpStack() { new Exception("Stack trace").printStackTrace(); }
    public static int activeCount() { return currentThread().group.activeCount(); }
    public static int enumerate(Thread[] into) { return currentThread().group.enumerate(into); }

    public static Map<Thread, StackTraceElement[]> getAllStackTraces() {
        Map<Thread, StackTraceElement[]> traces = new LinkedHashMap<>();
        for (Thread thread : platformThreads()) traces.put(thread, thread.getStackTrace());
        return traces;
    }

    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() { return defaultHandler; }
    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) { defaultHandler = handler; }
    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        if (state0() == STATE_TERMINATED) return null;
        UncaughtExceptionHandler own = handler;
        return own != null ? own : group;
    }

    /** The VM calls this when run() of a platform thread ends by an exception. */
    void dispatchUncaughtException(Throwable thrown) {
        try {
            getUncaughtExceptionHandler().uncaughtException(this, thrown);
        } catch (Throwable second) {
            System.err.println("Exception: " + second.getClass().getName()
                    + " thrown from the UncaughtExceptionHandler in thread \"" + name + "\"");
        }
    }
}
