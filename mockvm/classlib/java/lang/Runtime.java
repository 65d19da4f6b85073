package java.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.internal.vm.VM;

public class Runtime {
    private static final Runtime INSTANCE = new Runtime();

    /** Guarded by INSTANCE. */
    private static List<Thread> hooks;
    private static boolean shuttingDown;

    /** The release whose JVMTI the VM follows. */
    public static final class Version implements Comparable<Version> {
        private Version() {}

        public int feature() { return Integer.parseInt(toString()); }
        public int compareTo(Version other) { return feature() - other.feature(); }
        public boolean equals(Object other) { return other instanceof Version; }
        public int hashCode() { return feature(); }
        public String toString() { return System.getProperty("java.specification.version"); }
    }

    private Runtime() {}

    public static Runtime getRuntime() { return INSTANCE; }
    public static Version version() { return new Version(); }

    public native int availableProcessors();
    public native void gc();
    public native long freeMemory();
    public native long totalMemory();
    public native long maxMemory();

    public void load(String path) { System.load(path); }
    public void loadLibrary(String name) { System.loadLibrary(name); }
    public void halt(int status) { VM.halt(status); }

    public void exit(int status) {
        // A second caller waits here for ever, so the first one's status stands.
        synchronized (Runtime.class) {
            runShutdownHooks();
            halt(status);
        }
    }

    public synchronized void addShutdownHook(Thread hook) {
        if (hook.isAlive() || openHooks().contains(hook)) throw new IllegalArgumentException("the hook is in use");
        hooks.add(hook);
    }

    public synchronized boolean removeShutdownHook(Thread hook) { return openHooks().remove(Objects.requireNonNull(hook)); }

    private static List<Thread> openHooks() {
        if (shuttingDown) throw new IllegalStateException("Shutdown in progress");
        if (hooks == null) hooks = new ArrayList<>();
        return hooks;
    }

    /** The VM also calls this, after the last non-daemon thread. */
    static synchronized void runShutdownHooks() {
        synchronized (INSTANCE) {
            if (shuttingDown) return;
            shuttingDown = true;
        }
        if (hooks == null) return;
        for (Thread hook : hooks) hook.start();
        for (Thread hook : hooks) {
            while (hook.isAlive()) {
                try {
                    hook.join();
                } catch (InterruptedException e) {
                    // Shutdown cannot be cancelled.
                }
            }
        }
    }
}
