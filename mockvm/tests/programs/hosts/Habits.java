import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** What agents that were written for real JVMs take for granted. The argument names the story. */
public class Habits {
    static native void enterRaw();
    static native int exitRaw();
    static native void lock(Object object);
    static native int countOwned();
    static native void throwAtNext(int event);
    static native int countEvents(boolean onLiveThreads);
    static native int countUnannouncedClasses();
    static native boolean attachAndDetach();

    /** More threads than carriers, so that those which block would take them all. */
    static void relay() throws InterruptedException {
        AtomicInteger exits = new AtomicInteger();
        Thread[] runners = new Thread[6];
        for (int i = 0; i < runners.length; i++) {
            runners[i] = Thread.startVirtualThread(() -> {
                for (int lap = 0; lap < 10; lap++) {
                    enterRaw();
                    enterRaw();
                    exitRaw();
                    Thread.yield();
                    if (exitRaw() == 0) exits.incrementAndGet();
                }
                // This ends only if the thread can leave its carrier again.
                while (exits.get() < 60) LockSupport.parkNanos(1_000_000);
            });
        }
        for (Thread runner : runners) runner.join();
        System.out.println(exits);
    }

    static void abandon() {
        Object kept = new Object();
        lock(kept);
        lock(new Object());
        synchronized (new Object()) {
            int before = countOwned();
            System.gc();
            System.out.println(before + " " + countOwned() + " " + Thread.holdsLock(kept));
        }
    }

    static String victim() {
        return "returned";
    }

    static void throwAt(int event) {
        try {
            throwAtNext(event);
            System.out.println(victim());
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }

    /** Comes before any text is built, so that each new thread would be first to need the classes for its name. */
    static void births(boolean virtual) throws InterruptedException {
        if (virtual) {
            Thread.startVirtualThread(Habits::victim).join();
        } else if (!attachAndDetach()) {
            throw new AssertionError();
        }
        System.out.println((countEvents(true) > 0) + " " + countEvents(false) + " " + countUnannouncedClasses());
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "relay" -> relay();
            case "abandon" -> abandon();
            case "throw" -> throwAt(Integer.parseInt(args[1]));
            default -> births(args[0].equals("carrier"));
        }
    }
}
