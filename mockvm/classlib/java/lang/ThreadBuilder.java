package java.lang;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/** The settings that both kinds of builder share. A frozen copy of a builder is its factory. */
abstract class ThreadBuilder implements ThreadFactory, Cloneable {
    private String name;
    /** Null unless the name is a prefix. */
    private AtomicLong counter;
    boolean inheritLocals = true;
    Thread.UncaughtExceptionHandler handler;

    abstract Thread create(Runnable task, String nameOrNull);

    final void setName(String name) {
        if (name == null) throw new NullPointerException();
        this.name = name;
        counter = null;
    }

    final void setName(String prefix, long start) {
        if (start < 0) throw new IllegalArgumentException("'start' is negative");
        setName(prefix);
        counter = new AtomicLong(start);
    }

    public final Thread newThread(Runnable task) { return unstarted(task); }

    public final Thread unstarted(Runnable task) {
        if (task == null) throw new NullPointerException();
        Thread thread = create(task, counter == null ? name : name + counter.getAndIncrement());
        if (handler != null) thread.setUncaughtExceptionHandler(handler);
        return thread;
    }

    public final Thread start(Runnable task) {
        Thread thread = unstarted(task);
        thread.start();
        return thread;
    }

    public final ThreadFactory factory() {
        try {
            ThreadBuilder copy = (ThreadBuilder) clone();
            if (counter != null) copy.counter = new AtomicLong(counter.get());
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new InternalError(e);
        }
    }

    static final class Virtual extends ThreadBuilder implements Thread.Builder.OfVirtual {
        Thread create(Runnable task, String name) { return new VirtualThread(task, name == null ? "" : name, inheritLocals); }

        public OfVirtual name(String name) { setName(name); return this; }
        public OfVirtual name(String prefix, long start) { setName(prefix, start); return this; }
        public OfVirtual inheritInheritableThreadLocals(boolean inherit) { inheritLocals = inherit; return this; }

        public OfVirtual uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
            this.handler = Objects.requireNonNull(handler);
            return this;
        }
    }

    static final class Platform extends ThreadBuilder implements Thread.Builder.OfPlatform {
        private ThreadGroup group;
        private boolean daemonChosen;
        private boolean daemon;
        private int priority;
        private long stackSize;

        Thread create(Runnable task, String name) {
            Thread thread = new Thread(group, task, name == null ? Thread.nextName() : name, stackSize, inheritLocals);
            if (daemonChosen) thread.setDaemon(daemon);
            if (priority != 0) thread.setPriority(priority);
            return thread;
        }

        public OfPlatform name(String name) { setName(name); return this; }
        public OfPlatform name(String prefix, long start) { setName(prefix, start); return this; }
        public OfPlatform inheritInheritableThreadLocals(boolean inherit) { inheritLocals = inherit; return this; }
        public OfPlatform group(ThreadGroup group) { this.group = Objects.requireNonNull(group); return this; }

        public OfPlatform uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
            this.handler = Objects.requireNonNull(handler);
            return this;
        }

        public OfPlatform daemon(boolean on) {
            daemonChosen = true;
            daemon = on;
            return this;
        }

        public OfPlatform priority(int priority) {
            Thread.checkPriority(priority);
            this.priority = priority;
            return this;
        }

        public OfPlatform stackSize(long bytes) {
            if (bytes < 0) throw new IllegalArgumentException("the stack size is negative");
            stackSize = bytes;
            return this;
        }
    }
}
