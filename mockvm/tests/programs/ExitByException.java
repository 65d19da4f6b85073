import java.util.concurrent.CountDownLatch;

/** After main throws, the VM waits for the other non-daemon threads only, runs the hooks, and exits with 1. */
public class ExitByException {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runnable forever = Threads.reporting(() -> new CountDownLatch(1).await());
        Thread.ofPlatform().daemon().start(forever);
        Thread.ofVirtual().start(forever);
        Thread.ofPlatform().start(Threads.reporting(() -> {
            main.join();
            Show.line("outlived main", main.getState());
        }));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Show.line("hook")));
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> Show.line("uncaught", thread.getName(), thrown));
        throw new IllegalStateException("from main");
    }
}
