import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.concurrent.CountDownLatch;

public class JniInterception {
    private static final int[] MARKED = new int[77];

    int number = 5;

    public static void main(String[] args) {
        Gate.run(() -> {
            CountDownLatch intercepted = new CountDownLatch(1);
            Thread earlier = Threads.platform("earlier", () -> {
                length(MARKED);
                try {
                    intercepted.await();
                    observe();
                } catch (InterruptedException e) {
                    Gate.blocked("interrupted");
                }
            });
            earlier.start();
            Gate.await("the thread to wait", () -> earlier.getState() == Thread.State.WAITING);
            if (!intercept(MARKED)) {
                return;
            }
            Gate.scope("earlier-thread", () -> {
                intercepted.countDown();
                Threads.join(earlier);
            });
            Gate.onThread(Kind.PLATFORM, JniInterception::observe);
            Gate.onThread(Kind.VIRTUAL, JniInterception::observe);
            restore(MARKED, new JniInterception());
        });
    }

    private static void observe() {
        Gate.observe("SetJNIFunctionTable", "" + length(MARKED));
    }

    private static native int length(int[] array);

    private static native boolean intercept(int[] array);

    private static native void restore(int[] array, JniInterception holder);
}
