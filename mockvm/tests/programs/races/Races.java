/** Bugs that only some schedules show. The arguments name the ones to run. */
public class Races {
    private static final int LAPS = 300;
    private static final Object LEFT = new Object();
    private static final Object RIGHT = new Object();

    private static int count;
    private static volatile boolean ready;
    private static volatile int progress;

    public static void main(String[] args) throws InterruptedException {
        for (String name : args) {
            switch (name) {
                case "lost-update" -> lostUpdate();
                case "lock-order" -> lockOrder();
                case "overtaking" -> overtaking();
                case "bare-wait" -> bareWait();
                case "missed-notify" -> missedNotify();
                case "livelock" -> livelock();
                case "exit" -> System.exit(7);
                case "flood" -> flood();
                default -> throw new IllegalArgumentException(name);
            }
        }
    }

    private static void together(Runnable... bodies) throws InterruptedException {
        Thread[] threads = new Thread[bodies.length];
        for (int i = 0; i < bodies.length; i++) {
            threads[i] = new Thread(bodies[i]);
        }
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static void lostUpdate() throws InterruptedException {
        Runnable add = () -> {
            for (int i = 0; i < LAPS; i++) {
                count++;
            }
        };
        together(add, add);
        if (count != 2 * LAPS) {
            throw new IllegalStateException("the count is " + count);
        }
    }

    /** The third thread queues behind the cycle in some runs. */
    private static void lockOrder() throws InterruptedException {
        together(Races::leftThenRight, Races::rightThenLeft, Races::onlyLeft);
    }

    private static void leftThenRight() {
        synchronized (LEFT) {
            synchronized (RIGHT) {
                progress++;
            }
        }
    }

    private static void rightThenLeft() {
        synchronized (RIGHT) {
            synchronized (LEFT) {
                progress++;
            }
        }
    }

    private static void onlyLeft() {
        synchronized (LEFT) {
            progress++;
        }
    }

    /** Fails only if one thread does a long job before the other takes a single step. */
    private static void overtaking() throws InterruptedException {
        together(() -> ready = true, () -> {
            for (int i = 0; i < 100 * LAPS; i++) {
                progress++;
            }
            if (!ready) {
                throw new IllegalStateException("overtaken");
            }
        });
    }

    /** Right, unless a wait can end for no reason. */
    private static void bareWait() throws InterruptedException {
        synchronized (LEFT) {
            new Thread(Races::announce).start();
            LEFT.wait();
            if (!ready) {
                throw new IllegalStateException("woken early");
            }
        }
    }

    private static void missedNotify() throws InterruptedException {
        new Thread(Races::announce).start();
        synchronized (LEFT) {
            LEFT.wait();
        }
    }

    private static void announce() {
        synchronized (LEFT) {
            ready = true;
            LEFT.notify();
        }
    }

    private static void livelock() {
        while (!ready) {
            progress++;
        }
    }

    private static void flood() {
        String line = "x".repeat(1 << 16);
        while (!ready) {
            System.out.println(line);
        }
    }
}
