import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

public class UnescapedLocals {
    private static final int WARM_UP_CALLS = 3;

    private static volatile boolean isHeld;
    private static volatile int sum;

    private static final class Cell {
        int value = 7;
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            // A method that is compiled before it has run may fall back to the interpreter in its first calls.
            for (int call = 0; call < WARM_UP_CALLS; call++) {
                hold();
            }
            Gate.scope("platform", () -> play(Kind.PLATFORM));
            Gate.scope("virtual", () -> play(Kind.VIRTUAL));
        });
    }

    private static void play(Kind kind) {
        Thread thread = kind.newThread("target", UnescapedLocals::hold);
        isHeld = true;
        thread.start();
        boolean isWritten;
        try {
            Threads.settle(thread);
            isWritten = readAndWrite(thread);
        } finally {
            isHeld = false;
            LockSupport.unpark(thread);
            Threads.join(thread);
        }
        if (isWritten) {
            Gate.observe("GetLocalObject/effect", "the frame adds up to " + sum);
        }
    }

    /** No other code can reach its objects, so a compiler need not make them. */
    private static void hold() {
        Cell cell = new Cell();
        int[] numbers = {10};
        rest();
        sum = cell.value + numbers[0];
    }

    private static void rest() {
        do {
            LockSupport.parkNanos(isHeld ? Long.MAX_VALUE : 0);
        } while (isHeld);
    }

    /** Reads the objects of `hold`, and doubles what they contain. False if the frame could not be reached. */
    private static native boolean readAndWrite(Thread thread);
}
