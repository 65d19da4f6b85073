import classfiles.Replacer;
import classfiles.Subject;
import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

/** Replaces a class while a thread is in its method "changing", called by its method "steady". */
public class ObsoleteMethods {
    private static volatile boolean arrived;
    private static volatile boolean released;
    private static volatile String returned;

    private static native void rememberIds(Class<?> type);

    private static native void inspect(String prefix, Thread thread, Class<?> type);

    /** Calls the action through JNI, which pins a virtual thread. */
    private static native void runPinned(Runnable action);

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Replacer how : Replacer.values()) {
                for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                    for (String state : new String[] {"self", "running", "parked", "pinned-parked"}) {
                        how.scope(kind.id + "/" + state, () -> replaceUnder(how, kind, state));
                    }
                }
            }
        });
    }

    private static void replaceUnder(Replacer how, Kind kind, String state) throws Exception {
        Subject subject = Subject.load("one");
        rememberIds(subject.getClass());
        Runnable action = state.equals("self") ? () -> replace(how, Thread.currentThread(), subject)
                : state.equals("running") ? () -> stay(() -> {})
                : state.equals("parked") ? () -> stay(LockSupport::park)
                : () -> runPinned(() -> stay(LockSupport::park));
        arrived = false;
        released = false;
        returned = "nothing";
        Thread thread = kind.newThread("target", () -> returned = subject.steady(action));
        thread.start();
        try {
            if (!state.equals("self")) {
                awaitState(thread, state);
                replace(how, thread, subject);
            }
        } finally {
            released = true;
            LockSupport.unpark(thread);
            Threads.join(thread);
        }
        Gate.observe("returned", returned);
    }

    private static void stay(Runnable pause) {
        arrived = true;
        while (!released) {
            pause.run();
        }
    }

    private static void awaitState(Thread thread, String state) {
        Gate.await("the target", () -> arrived && (state.equals("running") || thread.getState() == Thread.State.WAITING));
        if (state.equals("parked")) {
            Threads.settle(thread);
        }
    }

    private static void replace(Replacer how, Thread thread, Subject subject) {
        Class<?> type = subject.getClass();
        inspect("before", thread, type);
        how.apply("once/call", type, Subject.version("second"));
        inspect("once", thread, type);
        how.apply("twice/call", type, Subject.version("3"));
        inspect("twice", thread, type);
        Gate.observe("new-call", subject.steady(() -> {}));
    }
}
