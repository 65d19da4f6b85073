import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

/** The collector frees what is unreachable, and keeps whatever any root leads to. */
public class Garbage {
    record Link(int value, Link next) {}

    static Link rooted;

    static Link chain(int length) {
        Link head = null;
        for (int i = 1; i <= length; i++) head = new Link(i, head);
        return head;
    }

    static long sum(Link link) {
        long sum = 0;
        for (; link != null; link = link.next()) sum += link.value();
        return sum;
    }

    static WeakReference<Object> unreachableCycle() {
        Object[] cycle = new Object[1];
        cycle[0] = new Object[] {cycle};
        return new WeakReference<>(cycle);
    }

    /** Allocates a gigabyte in all. */
    static int churn() {
        int kept = 0;
        for (int i = 0; i < 1024; i++) kept += (new byte[1 << 20])[i] + 1;
        System.gc();
        return kept;
    }

    static long keepFirst(Link onOperandStack, int unused) { return sum(onOperandStack); }

    public static void main(String[] args) throws Exception {
        // Too long a chain for a marker that recurses.
        rooted = chain(200_000);
        int hash = System.identityHashCode(rooted);
        WeakReference<Object> live = new WeakReference<>(rooted);
        WeakReference<Object> dead = unreachableCycle();
        CountDownLatch collected = new CountDownLatch(1);
        AtomicLong inThreads = new AtomicLong();
        List<Thread> holders = new ArrayList<>();
        for (Thread.Builder kind : Threads.bothKinds()) {
            holders.add(kind.start(Threads.reporting(() -> {
                Link local = chain(100);
                collected.await();
                inThreads.addAndGet(sum(local));
            })));
            Threads.await(holders.getLast(), Thread.State.WAITING);
        }
        Show.line("operand stack", keepFirst(chain(10), churn()));
        collected.countDown();
        for (Thread holder : holders) holder.join();
        Show.line("roots", sum(rooted), inThreads, hash == System.identityHashCode(rooted));
        Show.line("weak", live.get() == rooted, dead.get() == null);
        rooted = null;
        System.gc();
        Show.line("dropped", live.refersTo(null));
    }
}
