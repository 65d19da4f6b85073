/** What test_launcher.py and its neighbours run. The first argument picks the behaviour. */
public class Launched {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "arguments" -> System.out.println(String.join("|", args));
            case "property" -> System.out.println(System.getProperty(args[1]));
            case "assert" -> {
                assert false : "asserted";
            }
            case "allocate" -> System.out.println(new byte[8 << 20].length);
            case "race" -> race();
            case "spin" -> spin();
            case "deadlock" -> deadlock();
            case "halt" -> Runtime.getRuntime().halt(7);
            case "out-of-sight" -> outOfSight();
            case "native-threads" -> System.out.println(raceNativeThreads());
            case "yield" -> Thread.startVirtualThread(Thread::yield).join();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void race() throws InterruptedException {
        char[] order = new char[2000];
        int[] next = {0};
        Thread[] racers = new Thread[4];
        for (int i = 0; i < racers.length; i++) {
            char mark = (char) ('a' + i);
            racers[i] = new Thread(() -> {
                for (int lap = 0; lap < 500; lap++) {
                    synchronized (order) {
                        order[next[0]++] = mark;
                    }
                }
            });
        }
        for (Thread racer : racers) racer.start();
        for (Thread racer : racers) racer.join();
        System.out.println(new String(order) + " " + System.nanoTime());
    }

    static volatile boolean flag;

    static void spin() {
        while (!flag) continue;
    }

    static void deadlock() {
        Object left = new Object(), right = new Object();
        Thread other = new Thread(() -> {
            synchronized (right) {
                flag = true;
                synchronized (left) {
                    System.out.println("other has both");
                }
            }
        }, "rival");
        synchronized (left) {
            other.start();
            spin();
            synchronized (right) {
                System.out.println("main has both");
            }
        }
    }

    static native int readPipe();

    static native void writePipe(int value);

    static native String raceNativeThreads();

    static void outOfSight() throws InterruptedException {
        Thread writer = new Thread(() -> {
            try {
                spin();
                Thread.sleep(100);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            writePipe(42);
        });
        writer.start();
        flag = true;
        System.out.println(readPipe());
    }
}
