package java.lang.ref;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.vm.VM;

/** One daemon thread serves all cleaners. The VM wakes it after each collection. */
public final class Cleaner {
    public interface Cleanable {
        void clean();
    }

    /** The mock has no finalization, so an object is gone for good as soon as its weak references are cleared. */
    private static final class Registration extends WeakReference<Object> implements Cleanable {
        static final Set<Registration> PENDING = ConcurrentHashMap.newKeySet();

        private final Runnable action;

        Registration(Object object, Runnable action) {
            super(Objects.requireNonNull(object));
            this.action = Objects.requireNonNull(action);
        }

        public void clean() {
            if (PENDING.remove(this)) action.run();
        }
    }

    private static final class Sweeper implements Runnable {
        public void run() {
            while (true) {
                LockSupport.park();
                Thread.interrupted();
                for (Registration registration : Registration.PENDING) {
                    try {
                        if (registration.refersTo(null)) registration.clean();
                    } catch (Throwable ignored) {
                        // Java documents that a cleaner ignores what an action throws.
                    }
                }
            }
        }
    }

    static {
        VM.unparkAfterCollections(Thread.ofPlatform().name("Cleaner-0").daemon().inheritInheritableThreadLocals(false).start(new Sweeper()));
    }

    private Cleaner() {}

    public static Cleaner create() { return new Cleaner(); }

    public Cleanable register(Object object, Runnable action) {
        Registration registration = new Registration(object, action);
        Registration.PENDING.add(registration);
        Reference.reachabilityFence(object);
        return registration;
    }
}
