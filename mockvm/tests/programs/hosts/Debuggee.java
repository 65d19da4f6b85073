/** What jdb debugs. The test finds its lines by their comments. */
public class Debuggee {
    static int finished;

    static int doubled(int number) {
        return number * 2; // inside
    }

    static void work(String label, long big) {
        int[] squares = {1, 4, 9};
        int sum = 20;
        sum = doubled(sum + 1); // breakpoint
        Thread.yield(); // yielding
        nap(); // napping
        System.out.println(label + " " + sum + " " + big + " " + squares[2]); // printing
    }

    static void nap() {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void fail() {
        throw new IllegalStateException("on purpose"); // throwing
    }

    static void finish() {
        try {
            fail();
        } catch (IllegalStateException e) {
            finished++; // counting
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = Thread.ofVirtual().name("worker").start(() -> {
            work("sum", 1L << 40); // calling
            finish();
        });
        worker.join();
        System.out.println("finished " + finished);
    }
}
