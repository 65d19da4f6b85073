/** Usage: Contenders COUNT. That many virtual threads queue at one monitor, and then pass through. */
public class Contenders implements Runnable {
    private int passed;

    public static void main(String[] args) throws InterruptedException {
        Contenders monitor = new Contenders();
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        synchronized (monitor) {
            for (int i = 0; i < threads.length; i++) {
                threads[i] = Thread.startVirtualThread(monitor);
            }
        }
        for (Thread thread : threads) {
            thread.join();
        }
        if (monitor.passed != threads.length) {
            throw new IllegalStateException("some threads did not pass");
        }
    }

    @Override
    public synchronized void run() {
        passed++;
    }
}
