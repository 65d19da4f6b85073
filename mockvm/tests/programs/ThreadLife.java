import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Platform and virtual threads from start to end: states, interrupts, joins, parking and what they inherit. */
public class ThreadLife {
    static final long HOUR_MILLIS = 3_600_000;
    static final ThreadLocal<String> OWN = ThreadLocal.withInitial(() -> "initial");
    static final ThreadLocal<String> INHERITED = new InheritableThreadLocal<>();

    static void interruptIn(Thread.Builder kind, String label, Thread.State state, Show.Action blocking) throws Exception {
        Thread thread = kind.start(() -> {
            Show.thrown(label, blocking);
            Show.line(" flag", Thread.currentThread().isInterrupted());
        });
        Threads.await(thread, state);
        thread.join(2);
        thread.interrupt();
        thread.join();
    }

    static void waitOnNewObject(long millis) throws InterruptedException {
        Object lock = new Object();
        synchronized (lock) {
            while (true) lock.wait(millis);
        }
    }

    static void untilInterrupted(Runnable step) {
        while (!Thread.currentThread().isInterrupted()) step.run();
    }

    static void interrupts(Thread.Builder kind) throws Exception {
        Thread main = Thread.currentThread();
        interruptIn(kind, "sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(HOUR_MILLIS));
        interruptIn(kind, "longest sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interruptIn(kind, "wait", Thread.State.WAITING, () -> waitOnNewObject(0));
        interruptIn(kind, "timed wait", Thread.State.TIMED_WAITING, () -> waitOnNewObject(HOUR_MILLIS));
        interruptIn(kind, "join", Thread.State.WAITING, main::join);
        interruptIn(kind, "park", Thread.State.WAITING, () -> untilInterrupted(LockSupport::park));
        interruptIn(kind, "timed park", Thread.State.TIMED_WAITING, () -> untilInterrupted(() -> LockSupport.parkNanos(1L << 50)));
        interruptIn(kind, "yield", Thread.State.RUNNABLE, () -> untilInterrupted(Thread::yield));
    }

    static void lifetime(Thread.Builder kind) throws Exception {
        AtomicBoolean released = new AtomicBoolean();
        Thread thread = kind.unstarted(() -> {
            Thread self = Thread.currentThread();
            Show.line("inside", self.getName(), self.getThreadGroup().getName(), OWN.get(), INHERITED.get());
            LockSupport.unpark(self);
            LockSupport.park();
            while (!released.get()) LockSupport.park(released);
            throw new IllegalStateException("uncaught");
        });
        thread.setUncaughtExceptionHandler((source, thrown) -> Show.line("handler", source == thread, thrown));
        thread.join();
        Show.line("new", thread.getState(), thread.isAlive(), thread.isVirtual(), thread.isDaemon(), thread.getPriority());
        thread.start();
        Threads.await(() -> LockSupport.getBlocker(thread) == released && thread.getState() == Thread.State.WAITING);
        boolean inProgram = false;
        for (StackTraceElement frame : thread.getStackTrace()) inProgram |= frame.getClassName().equals("ThreadLife");
        Show.line("parked", inProgram, thread.join(Duration.ofMillis(1)), Thread.getAllStackTraces().containsKey(thread));
        Show.thrown("second start", thread::start);
        Show.thrown("late setDaemon", () -> thread.setDaemon(true));
        released.set(true);
        LockSupport.unpark(thread);
        thread.join();
        Show.line("ended", thread.getState(), thread.isAlive(), thread.getThreadGroup(), thread.getStackTrace().length);
    }

    static void namesAndGroups() throws Exception {
        Thread main = Thread.currentThread();
        Show.line("main", main.getName(), main.getPriority(), main.getThreadGroup(), main.getThreadGroup().getParent());
        ThreadFactory factory = Thread.ofVirtual().name("worker-", 7).factory();
        Show.line("names", new Thread().getName(), factory.newThread(main).getName(), factory.newThread(main).getName(),
                Thread.ofVirtual().unstarted(main).getName().isEmpty());
        ThreadGroup group = new ThreadGroup("group");
        group.setMaxPriority(3);
        Thread member = new Thread(group, () -> Show.line("member", group.activeCount(), Thread.currentThread().getPriority()));
        member.start();
        member.join();
        main.interrupt();
        Show.thrown("sleep when interrupted", () -> Thread.sleep(0));
        long start = System.nanoTime();
        Thread.sleep(20);
        Show.line("slept long enough", System.nanoTime() - start >= 20_000_000);
    }

    public static void main(String[] args) throws Exception {
        OWN.set("main's");
        INHERITED.set("inherited");
        namesAndGroups();
        for (Thread.Builder kind : Threads.bothKinds()) {
            lifetime(kind);
            interrupts(kind);
        }
    }
}
