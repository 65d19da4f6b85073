import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Plays the scenes that its arguments name. A test tells sleeps apart by their length. */
public class Recorded {
    static final String ODD_NAME = "</script><img src=x> {{ 1 }} \"Zo\u00eb\" \0 \ud83e\uddf5";

    static final class Lock {}

    static volatile boolean done;

    public static void main(String[] args) {
        for (String scene : args) {
            switch (scene) {
                case "waits" -> waits();
                case "pinning" -> pinning();
                case "suspension" -> suspension();
                case "travel" -> travel();
                case "family" -> family();
                case "behalf" -> behalf();
                case "rotation" -> rotation();
                case "exclusion" -> exclusion();
                case "errors" -> errors();
                case "odd" -> join(virtual(ODD_NAME, () -> sleepBelow(100)));
                case "race" -> race();
                case "nap" -> join(virtual("napper", () -> sleep(7)));
                case "deadlock" -> deadlock();
                case "spin" -> spin();
                case "segv" -> raise(11);
                case "kill" -> raise(9);
                case "fork" -> forkAndExit();
                case "print" -> System.out.print("first\r\nsecond\nunfinished");
                default -> throw new IllegalArgumentException(scene);
            }
        }
    }

    static void waits() {
        Lock lock = new Lock();
        join(platform("parker", () -> LockSupport.parkNanos(lock, 3_000_000)));
        join(virtual("impatient", () -> waitOn(lock, 4)));
        Thread waiter = virtual("waiter", () -> waitOn(lock, 0));
        await(waiter, Thread.State.WAITING);
        join(virtual("notifier", () -> {
            synchronized (lock) {
                lock.notify();
            }
        }));
        join(waiter);
        Thread contender;
        synchronized (lock) {
            contender = virtual("contender", () -> enter(lock));
            await(contender, Thread.State.BLOCKED);
        }
        join(contender);
    }

    static void pinning() {
        join(virtual("in-native", () -> pinned(() -> sleep(5))));
        join(virtual("in-monitor", () -> {
            synchronized (new Lock()) {
                sleep(6);
            }
        }));
    }

    static void suspension() {
        Thread target = virtual("suspended", LockSupport::park);
        await(target, Thread.State.WAITING);
        suspend(target);
        suspend(target);
        resume(target);
        LockSupport.unpark(target);
        join(target);
    }

    /** Prints the carrier of each of its sleeps. */
    static void travel() {
        join(virtual("traveller", () -> {
            for (int lap = 1; lap <= 12; lap++) {
                virtual("rival", () -> {});
                System.out.println(carrier().getName());
                sleep(100 + lap);
            }
        }));
    }

    static void family() {
        Thread[] made = new Thread[1];
        join(platform("maker", () -> made[0] = Thread.ofVirtual().name("adopted").unstarted(() -> {})));
        join(platform("grandparent", () -> join(virtual("parent", () -> {
            join(platform("platform-child", () -> {}));
            join(virtual("virtual-child", () -> {}));
            made[0].start();
            join(made[0]);
        }))));
    }

    static void behalf() {
        join(virtual("asker", System::gc));
        join(virtual("forcer", Recorded::forceCollection));
        // The main thread never blocks, so it is the one that finds the timer expired.
        Thread sleeper = virtual("overslept", () -> sleep(2));
        while (sleeper.isAlive()) {
            Thread.onSpinWait();
        }
    }

    static void rotation() {
        join(virtual("early", () -> sleep(1)));
        Lock lock = new Lock();
        Thread spanning = virtual("spanning", () -> {
            sleep(2);
            sleep(3);
            waitOn(lock, 0);
        });
        await(spanning, Thread.State.WAITING);
        rotate();
        synchronized (lock) {
            lock.notify();
        }
        join(spanning);
        rotate();
        Thread.currentThread().setName("renamed");
        sleep(4);
    }

    /** Each sleep that must be recorded is shorter than 10 ms, and each other one is longer. */
    static void exclusion() {
        warmUp();
        join(virtual("shy", () -> {
            sleep(1);
            exclude(null);
            for (int lap = 0; lap < 12; lap++) {
                join(virtual("bystander", () -> sleep(2)));
                System.out.println(isExcluded(null, true) + " " + isExcluded(carrier(), true) + " " + carrier().getName());
                sleep(20);
            }
            System.gc();
            include(null);
            sleep(3);
        }));
        Thread unborn = Thread.ofVirtual().name("never-seen").unstarted(() -> sleep(21));
        exclude(unborn);
        unborn.start();
        join(unborn);

        sleep(4);
        carriers().forEach(Recorded::exclude);
        join(virtual("passenger", () -> {
            sleep(5);
            System.out.println(isExcluded(null, true) + " " + isExcluded(carrier(), true));
        }));
        sleep(6);
        carriers().forEach(Recorded::include);
        warmUp();
    }

    static void errors() {
        System.out.println(exclude("no thread") + " " + include("no thread") + " " + isExcluded("no thread", true)
                + " " + isExcluded(null, false) + " " + rotate());
    }

    /** What it prints depends on every switch. */
    static void race() {
        StringBuffer order = new StringBuffer();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            int number = i;
            Runnable body = () -> {
                for (int lap = 0; lap < 20; lap++) {
                    order.append(number).append(new Object().hashCode() % 10);
                    LockSupport.parkNanos(1000 * lap);
                    if (lap == number) forceCollection();
                }
            };
            threads.add(i < 2 ? platform("racer", body) : virtual("racer", body));
        }
        threads.forEach(Recorded::join);
        System.out.println(order + " " + System.nanoTime());
    }

    static void deadlock() {
        Lock first = new Lock();
        Lock second = new Lock();
        synchronized (first) {
            await(virtual("other", () -> {
                synchronized (second) {
                    enter(first);
                }
            }), Thread.State.BLOCKED);
            enter(second);
        }
    }

    static void spin() {
        while (!done) {
            Thread.onSpinWait();
        }
    }

    /** Leaves both carriers started. */
    static void warmUp() {
        while (carriers().size() < 2) {
            Thread first = virtual("warm-up", () -> pinned(() -> sleep(1)));
            join(virtual("warm-up", () -> pinned(() -> sleep(1))));
            join(first);
        }
        join(virtual("warm-up", () -> {}));
        sleep(1);
    }

    static List<Thread> carriers() {
        List<Thread> carriers = new ArrayList<>(Thread.getAllStackTraces().keySet());
        carriers.removeIf(thread -> !thread.getName().startsWith("ForkJoinPool-"));
        return carriers;
    }

    static Thread carrier() {
        String self = Thread.currentThread().toString();
        for (Thread carrier : carriers()) {
            if (self.endsWith("@" + carrier.getName())) return carrier;
        }
        throw new IllegalStateException(self);
    }

    static Thread platform(String name, Runnable body) {
        return Thread.ofPlatform().name(name).start(body);
    }

    static Thread virtual(String name, Runnable body) {
        return Thread.ofVirtual().name(name).start(body);
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            LockSupport.parkNanos(500_000);
        }
    }

    static void enter(Lock lock) {
        synchronized (lock) {
            done = false;
        }
    }

    static void sleepBelow(int frames) {
        if (frames == 0) sleep(9);
        else sleepBelow(frames - 1);
    }

    static void sleep(long millis) {
        uninterrupted(() -> Thread.sleep(millis));
    }

    static void join(Thread thread) {
        uninterrupted(thread::join);
    }

    static void waitOn(Lock lock, long millis) {
        synchronized (lock) {
            uninterrupted(() -> lock.wait(millis));
        }
    }

    interface Wait {
        void run() throws InterruptedException;
    }

    static void uninterrupted(Wait wait) {
        try {
            wait.run();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static native int exclude(Object thread);
    static native int include(Object thread);
    static native int isExcluded(Object thread, boolean hasRoom);
    static native int rotate();
    static native int suspend(Thread thread);
    static native int resume(Thread thread);
    static native void forceCollection();
    static native void pinned(Runnable body);
    static native void raise(int signal);
    static native void forkAndExit();
}
