import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/**
 * Usage: Lists SIZE. Makes long lists of each kind, and has the agent time the functions that take
 * or return them. The lists that a VM limits are a fixed share of SIZE. rows.py writes the class Large.
 */
public class Lists extends ClassLoader {
    private static final int FRAMES_SHARE = 10, CLASSES_SHARE = 100, PLATFORM_THREADS_SHARE = 250;

    /** Each loader defines its own. */
    static class Small {}

    private static native void timeTags(Object[] objects);

    private static native void timeVirtualThreads(Thread[] threads);

    private static native void timePlatformThreads(ThreadGroup group, Object monitor);

    private static native void timeFrames(int depth);

    private static native void timeClasses(Class<?>[] classes, byte[] file, ClassLoader initiator);

    private static native void timeMembers(Class<?> large, byte[] file);

    private static native void timeTexts(int count);

    public static void main(String[] args) throws Exception {
        int size = Integer.parseInt(args[0]);
        timeTexts(size / CLASSES_SHARE);
        timeMembers(Class.forName("Large"), file("Large"));
        classes(size / CLASSES_SHARE);
        Thread deep = new Thread(null, () -> descend(size / FRAMES_SHARE, size / FRAMES_SHARE), "deep", 64 << 20);
        deep.start();
        deep.join();
        platformThreads(size / PLATFORM_THREADS_SHARE);
        Object[] objects = new Object[size];
        for (int i = 0; i < size; i++) objects[i] = new Object();
        timeTags(objects);
        virtualThreads(size);
    }

    private static byte[] file(String name) throws IOException {
        try (InputStream stream = Lists.class.getResourceAsStream("/" + name + ".class")) {
            return stream.readAllBytes();
        }
    }

    private static void classes(int count) throws IOException, ClassNotFoundException {
        byte[] file = file("Lists$Small");
        Class<?>[] classes = new Class<?>[count];
        for (int i = 0; i < count; i++) classes[i] = new Lists().defineClass(null, file, 0, file.length);
        timeClasses(classes, file, Class.forName("Large").getClassLoader());
    }

    private static void descend(int left, int depth) {
        synchronized (new Object()) {
            if (left > 0) descend(left - 1, depth);
            else timeFrames(depth);
        }
    }

    private static void await(Thread[] threads, Thread.State state) {
        for (Thread thread : threads) {
            while (thread.getState() != state) Thread.yield();
        }
    }

    private static void platformThreads(int count) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("many");
        Object monitor = new Object();
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(group, () -> {
                synchronized (monitor) {
                    try {
                        monitor.wait();
                    } catch (InterruptedException released) {
                        // That is how it is told to end.
                    }
                }
            });
            threads[i].start();
        }
        await(threads, Thread.State.WAITING);
        timePlatformThreads(group, monitor);
        for (Thread thread : threads) {
            thread.interrupt();
            thread.join();
        }
    }

    private static void virtualThreads(int count) {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) threads[i] = Thread.startVirtualThread(LockSupport::park);
        await(threads, Thread.State.WAITING);
        timeVirtualThreads(threads);
    }
}
