import static gate.Kind.CARRIER;
import static gate.Kind.PLATFORM;
import static gate.Kind.VIRTUAL;

import gate.Gate;
import gate.Kind;
import gate.Situations;
import gate.Threads;

public class HeapRoots {
    /** Keeps an object in a JNI local reference alone, until release is called. */
    private static native void holdLocal();
    private static native boolean isHolding();
    private static native void findLocal(Thread holder);
    private static native void release();
    private static native void findOtherRoots(Thread current);

    public static void main(String[] args) {
        Gate.run(() -> {
            Situations.of(PLATFORM, VIRTUAL, CARRIER).alive().run();
            for (Kind kind : new Kind[] {PLATFORM, VIRTUAL}) {
                Gate.scope(kind.id + "/holding", () -> findLocalOf(kind));
            }
            Gate.scope("roots", () -> findOtherRoots(Thread.currentThread()));
        });
    }

    private static void findLocalOf(Kind kind) throws Exception {
        Thread holder = kind.newThread("target", HeapRoots::holdLocal);
        holder.start();
        try {
            Gate.await("the local reference", HeapRoots::isHolding);
            findLocal(holder);
        } finally {
            release();
            Threads.join(holder);
        }
    }
}
