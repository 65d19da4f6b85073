import gate.Gate;
import gate.Threads;

public class RunAgentThread {
    private static volatile boolean bodyRan;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("lowest", () -> play(Thread.MIN_PRIORITY, true));
            Gate.scope("highest", () -> play(Thread.MAX_PRIORITY, false));
            Gate.scope("arguments", () -> checkArguments(newThread(null)));
            Gate.scope("virtual", () -> checkVirtual(Threads.virtual("agent", () -> {})));
        });
    }

    private static Thread newThread(ThreadGroup group) {
        return new Thread(group, () -> bodyRan = true, "agent");
    }

    private static void play(int priority, boolean withArgument) {
        ThreadGroup group = new ThreadGroup("agents");
        Thread thread = newThread(group);
        if (!start(thread, priority, withArgument)) {
            return;
        }
        try {
            inspect(thread, group);
            Gate.observe("java/alive", String.valueOf(thread.isAlive()));
            Gate.observe("java/in-group", String.valueOf(group.enumerate(new Thread[1])));
            Gate.observe("java/listed", String.valueOf(Thread.getAllStackTraces().containsKey(thread)));
        } finally {
            release();
        }
        Threads.join(thread);
        Gate.observe("java/body-ran", String.valueOf(bodyRan));
        inspectEnded(thread);
    }

    private static native boolean start(Thread thread, int priority, boolean withArgument);

    private static native void inspect(Thread thread, ThreadGroup group);

    private static native void release();

    private static native void inspectEnded(Thread thread);

    private static native void checkArguments(Thread unstarted);

    private static native void checkVirtual(Thread unstarted);
}
