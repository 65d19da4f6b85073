import gate.Gate;
import gate.Kind;
import gate.Threads;

public class EventControl {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Gate.run(() -> {
            Gate.onThread(Kind.PLATFORM, () -> control(Thread.currentThread(), main));
            Gate.onThread(Kind.VIRTUAL, () -> control(Thread.currentThread(), main));
            Gate.scope("errors", () -> {
                Thread ended = Threads.platform("ended", () -> {});
                ended.start();
                ended.join();
                errors(main, Threads.platform("new", () -> {}), ended);
            });
            Gate.scope("signal", EventControl::quitSignal);
        });
    }

    static void throwAndCatch() {
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            // The two events are all that is wanted.
        }
    }

    private static native void control(Thread self, Thread other);

    private static native void errors(Thread self, Thread unstarted, Thread ended);

    private static native void quitSignal();
}
