import static classfiles.Opcodes.INVOKESTATIC;
import static classfiles.Opcodes.RETURN;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Subject;
import gate.Gate;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

/** One thread keeps defining, initializing and dropping a class while the main thread samples. */
public class MovingClasses {
    private static final String NAME = "lab.Passing";
    private static final long NAP_NANOS = 20_000;
    private static final int CLASSES_PER_COLLECTION = 4;

    private static volatile boolean done;

    // The agent reads these.
    private static volatile Class<?> fresh;
    private static volatile boolean collecting;
    private static volatile int laps;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (String scene : args) {
                Gate.scope(scene, () -> play(scene));
            }
        });
    }

    private static void play(String scene) {
        boolean collects = !scene.equals("loading");
        ClassFile file = Subject.version(NAME.replace('.', '/'), "passing");
        file.method("<clinit>").code(0, 0,
                new Bytes().op(INVOKESTATIC, file.pool.method("MovingClasses", "nap", "()V")).u1(RETURN));
        byte[] bytes = file.bytes();
        Thread loader = Threads.platform("loader", () -> keepLoading(bytes, collects));
        done = false;
        fresh = null;
        loader.start();
        try {
            Gate.await("a class", () -> fresh != null);
            sample(loader, collects, scene.equals("dying"));
        } finally {
            done = true;
        }
        Threads.join(loader);
    }

    /** A lap is a class or, if it collects, a collection. The naps let each status of a class be seen. */
    private static void keepLoading(byte[] bytes, boolean collects) {
        try {
            for (int count = 1; !done; count++) {
                fresh = new Loader().define(NAME, bytes);
                nap();
                Loader.initialize(fresh);
                nap();
                if (!collects) {
                    laps++;
                } else if (count % CLASSES_PER_COLLECTION == 0) {
                    collecting = true;
                    System.gc();
                    collecting = false;
                    laps++;
                }
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The written class's initializer calls this too. */
    public static void nap() {
        LockSupport.parkNanos(NAP_NANOS);
    }

    private static native void sample(Thread loader, boolean collects, boolean onlyDeadIds);
}
