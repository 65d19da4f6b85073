import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** What the programs about threads share. */
final class Threads {
    private static final int POLL_LIMIT = 20_000;

    private Threads() {}

    static List<Thread.Builder> bothKinds() {
        return List.of(Thread.ofPlatform().name("platform"), Thread.ofVirtual().name("virtual"));
    }

    static Runnable reporting(Show.Action action) {
        return () -> {
            try {
                action.run();
            } catch (Throwable thrown) {
                Show.line("unexpected", thrown);
            }
        };
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            if (polls == POLL_LIMIT) throw new AssertionError("the condition never held");
            Thread.sleep(1);
        }
    }

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        await(() -> thread.getState() == state);
    }

    /** Runs the action on that many threads of each kind, to the end. */
    static void race(int count, Show.Action action) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Thread.Builder kind : bothKinds()) {
            for (int i = 0; i < count; i++) threads.add(kind.start(reporting(action)));
        }
        for (Thread thread : threads) thread.join();
    }
}
