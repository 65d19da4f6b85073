/** On one carrier: the first in line for a monitor is unmounted, and the second keeps the carrier. */
public class PinnedBehindHeir {
    private static final Object LOCK = new Object();

    /** A class's initializer pins the thread that runs it. */
    private static class Pinning {
        static {
            enter("pinned");
        }

        static void initialize() {}
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] contenders = {
            Thread.ofVirtual().unstarted(() -> enter("unmounted")),
            Thread.ofVirtual().unstarted(() -> Pinning.initialize()),
        };
        synchronized (LOCK) {
            for (Thread thread : contenders) {
                thread.start();
                while (thread.getState() != Thread.State.BLOCKED) Thread.yield();
            }
        }
        for (Thread thread : contenders) thread.join();
    }

    private static void enter(String who) {
        synchronized (LOCK) {
            System.out.println(who);
        }
    }
}
