import gate.Gate;
import gate.GuestLoader;
import gate.Kind;
import gate.Library;
import gate.Threads;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** The agent makes each call while an exception is pending. Some make the VM run Java code or throw within itself. */
public class PendingException {
    static final class Subject {
        int field;

        int method() {
            return field;
        }
    }

    private static volatile boolean isDone;

    public static void main(String[] args) {
        Gate.run(() -> {
            RuntimeException pending = new IllegalStateException("pending");
            byte[] bytes;
            try (InputStream file = Subject.class.getResourceAsStream("PendingException$Subject.class")) {
                bytes = Library.readAll(file);
            }
            Gate.scope("general", () -> callGeneral(pending, Thread.currentThread().getThreadGroup()));
            Gate.scope("classes", () -> callOnClass(pending, new Subject(), Subject.class.getClassLoader(), bytes));
            Gate.scope("modules", () -> {
                Library.need(9);
                callOnModules(pending, Object.class.getModule(), new GuestLoader().getUnnamedModule());
            });
            Gate.scope("frames", () -> withLocals(pending, 1, 2L, 3f, 4d));
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.scope(kind.id, () -> aboutAnotherThread(pending, kind));
            }
        });
    }

    /** The agent uses the slots 0, 1, 2, 4 and 5. */
    private static void withLocals(Throwable pending, int i, long j, float f, double d) {
        callOnFrame(pending);
    }

    private static void aboutAnotherThread(Throwable pending, Kind kind) {
        isDone = false;
        Thread other = kind.newThread("other", () -> {
            while (!isDone) {
                LockSupport.park();
                Thread.interrupted();
            }
        });
        other.start();
        Gate.await("the other thread to park", () -> other.getState() == Thread.State.WAITING);
        Threads.settle(other);
        callOnThread(pending, other);
        isDone = true;
        LockSupport.unpark(other);
        Threads.join(other);
    }

    private static native void callGeneral(Throwable pending, ThreadGroup group);

    private static native void callOnClass(Throwable pending, Subject subject, ClassLoader loader, byte[] bytes);

    private static native void callOnModules(Throwable pending, Object named, Object unnamed);

    private static native void callOnFrame(Throwable pending);

    private static native void callOnThread(Throwable pending, Thread other);
}
