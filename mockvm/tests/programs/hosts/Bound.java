import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Prints what a program can tell of how its virtual threads are run. */
public class Bound {
    private static final int SPINNERS = 5;

    /** No spinner yields, so they all meet only if each has an OS thread. */
    private static void spinUntilAllRun() throws InterruptedException {
        AtomicInteger arrived = new AtomicInteger();
        Thread[] spinners = new Thread[SPINNERS];
        for (int i = 0; i < SPINNERS; i++) {
            spinners[i] = Thread.startVirtualThread(() -> {
                arrived.incrementAndGet();
                while (arrived.get() < SPINNERS) Thread.onSpinWait();
            });
        }
        for (Thread spinner : spinners) spinner.join();
        System.out.println("met: " + arrived.get());
    }

    private static void lookAround() {
        Thread self = Thread.currentThread();
        String text = self.toString();
        System.out.println("virtual: " + self.isVirtual() + ", " + text.substring(text.indexOf(',') + 1));
        System.out.println("listed: " + Thread.getAllStackTraces().containsKey(self));
        System.out.println("carriers: " + Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().startsWith("ForkJoinPool")));
        ThreadGroup root = self.getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        ThreadGroup[] groups = new ThreadGroup[root.activeGroupCount()];
        root.enumerate(groups);
        System.out.println("their group: " + Arrays.stream(groups).anyMatch(it -> it.getName().equals("CarrierThreads")));
    }

    public static void main(String[] arguments) throws InterruptedException {
        spinUntilAllRun();
        Thread.ofVirtual().name("looker").start(Bound::lookAround).join();
        // A virtual thread is a daemon, so this one must not keep the VM alive.
        Thread.startVirtualThread(() -> {
            while (true) LockSupport.park();
        });
    }
}
