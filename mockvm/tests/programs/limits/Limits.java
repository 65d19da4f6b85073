package limits;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Limits METHOD [virtual]: goes on without end in one way, and prints how far it got and what stopped it. */
public class Limits {
    private static int count;
    private static Object kept, hoard;
    private static final CountDownLatch BOTH = new CountDownLatch(2);

    record Link(Object next) {}

    static native void nativeRecursion();

    static native void localReferences();

    static native void enterRawMonitors(boolean reversed);

    static void recursion() {
        count++;
        recursion();
    }

    static void recursionWithEightMegabytes() throws Throwable {
        Thread thread = new Thread(null, Limits::recursion, "deep", 8 << 20);
        thread.setUncaughtExceptionHandler((ended, error) -> kept = error);
        thread.start();
        thread.join();
        throw (Throwable) kept;
    }

    static void callBack() {
        count++;
        nativeRecursion();
    }

    static void reflection() throws ReflectiveOperationException {
        count++;
        Limits.class.getDeclaredMethod("reflection").invoke(null);
    }

    static void cyclicText() {
        List<Object> list = new ArrayList<>();
        list.add(new Link(list));
        kept = list.toString();
    }

    static void smallObjects() {
        for (; ; count++) kept = new Link(kept);
    }

    /** Each collection frees a little, which must not buy another one for ever. */
    static void mostlyGarbage() {
        for (; ; count++) {
            kept = new Link(kept);
            new Link(new byte[1000]);
        }
    }

    static void megabytes() {
        for (; ; count++) kept = new Object[] {kept, new byte[1 << 20]};
    }

    static void neverReleased() {
        while (true) {
            try {
                hoard = new Link(hoard);
            } catch (OutOfMemoryError e) {
                if (++count == 3) throw e;
            }
        }
    }

    static void hugeArray() {
        kept = new long[Integer.MAX_VALUE];
    }

    static void exceptions() {
        for (; ; count++) kept = new Error((Throwable) kept);
    }

    static void internedStrings() {
        for (String padding = "x".repeat(1000); ; count++) kept = (padding + count).intern();
    }

    static void parkForGood() {
        while (true) LockSupport.park();
    }

    static void platformThreads() {
        for (; ; count++) Thread.ofPlatform().daemon().start(Limits::parkForGood);
    }

    static void virtualThreads() {
        // The threads cannot be let go of, so this makes room for the report.
        kept = new byte[1 << 20];
        for (; ; count++) Thread.startVirtualThread(Limits::parkForGood);
    }

    static void meet() {
        BOTH.countDown();
        while (BOTH.getCount() > 0) Thread.yield();
    }

    static void rivals(Runnable first, Runnable second) throws InterruptedException {
        Thread.ofVirtual().name("left").start(first);
        Thread.ofPlatform().name("right").start(second).join();
    }

    static void enter(Object first, Object second) {
        synchronized (first) {
            meet();
            synchronized (second) {
                count++;
            }
        }
    }

    static void monitors() throws InterruptedException {
        Object a = new Link(null), b = new Link(null);
        rivals(() -> enter(a, b), () -> enter(b, a));
    }

    static void lock(Lock first, Lock second) {
        first.lock();
        meet();
        second.lock();
    }

    static void locks() throws InterruptedException {
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        rivals(() -> lock(a, b), () -> lock(b, a));
    }

    static class Hen {
        static {
            meet();
            new Egg();
        }
    }

    static class Egg {
        static {
            meet();
            new Hen();
        }
    }

    static void initializers() throws InterruptedException {
        rivals(() -> new Hen(), () -> new Egg());
    }

    static void rawMonitors() throws InterruptedException {
        rivals(() -> enterRawMonitors(false), () -> enterRawMonitors(true));
    }

    static void exhaust(String way) {
        try {
            Limits.class.getDeclaredMethod(way).invoke(null);
        } catch (ReflectiveOperationException e) {
            kept = null;
            Throwable cause = e;
            while (cause instanceof InvocationTargetException) cause = cause.getCause();
            System.out.println(cause.getClass().getSimpleName() + " " + count);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length > 1) Thread.startVirtualThread(() -> exhaust(args[0])).join();
        else exhaust(args[0]);
    }
}
