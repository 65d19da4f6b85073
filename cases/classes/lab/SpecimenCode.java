// Needs Java 17.
package lab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Instructions, handlers and stack maps. There is an ldc before everything that a wider one would move. */
final class SpecimenCode {
    static final boolean FLAG = true;
    static final byte BYTE = -7;
    static final char CHAR = '\u20ac';
    static final short SHORT = 30000;
    static final int INT = 0x12345678;
    static final long LONG = 0x1122334455667788L;
    static final float FLOAT = 2.5f;
    static final double DOUBLE = -4294967296.25;
    /** Characters of two, two, three and six bytes in modified UTF-8. */
    static final String TEXT = "\0\u00e9\u20ac\ud835\udcd0";

    private static volatile long wideCounter;
    private final StringBuilder log;
    private transient double ratio = 0.75;

    SpecimenCode() {
        // The object is not yet initialized where the branches meet.
        this(new StringBuilder(wideCounter < 0 ? "never" : "log"));
    }

    private SpecimenCode(StringBuilder log) {
        this.log = log;
    }

    String run(Runnable action) {
        log.append("before");
        action.run();
        log.append(TEXT).append(numbers(3)).append(arrays());
        for (int key = -1; key <= 3; key++) {
            switches(key);
            handlers(key);
        }
        Supplier<String> bound = log::toString;
        IntFunction<int[]> constructor = int[]::new;
        return bound.get() + constructor.apply(2).length + pick(1) + pick(1L) + pick("one") + caf\u00e9\u4e2d\ud835\udcd0();
    }

    static Throwable thrown() {
        String first = "a line";
        String second = first.concat("and another").concat("with several").concat("constants");
        Throwable made = new IllegalStateException(second);
        return made;
    }

    private long numbers(int rounds) {
        long sum = LONG;
        for (int i = 0; i < rounds; i++) {
            int step = INT >> i;
            float part = FLOAT * step;
            double whole = DOUBLE / part * ratio;
            step += 1000;
            sum ^= (long) whole + (short) step + (char) part + (byte) i;
            if (part > 1e9f || whole < -1e300 || sum == wideCounter) {
                break;
            }
        }
        return sum;
    }

    private static int arrays() {
        Object grid = new String[2][3][];
        List<Class<?>> types = new ArrayList<>();
        types.add(int[].class);
        types.add(SpecimenCode.class);
        long[] longs = {100_000L, 2L};
        return grid instanceof Object[] rows ? ((Object[]) rows[0]).length + types.size() + longs.length : 100_001;
    }

    /** A switch is padded to four bytes, so each of these needs other padding when the code before it grows. */
    private void switches(int key) {
        log.append("table");
        switch (key) {
            case 0 -> log.append("zero");
            case 1 -> log.append("one");
            case 2 -> log.append("two");
            default -> log.append("other");
        }
        switch (key * 100_000) {
            case -100_000 -> log.append("low");
            case 300_000 -> log.append("high");
            default -> log.append("between");
        }
        // The first two have the same hash code.
        log.append(switch (key < 1 ? "Aa" : key < 3 ? "BB" : "C") {
            case "Aa" -> 70_000;
            case "BB" -> 80_000;
            default -> 90_000;
        });
    }

    private void handlers(int key) {
        try (Resource resource = new Resource()) {
            synchronized (log) {
                log.append(resource.use(key));
            }
        } catch (IOException | ArithmeticException e) {
            log.append("caught");
        } catch (Throwable e) {
            log.append(e.getMessage());
        } finally {
            log.append("finally");
        }
    }

    private final class Resource implements AutoCloseable {
        int use(int key) throws IOException, InterruptedException {
            if (key < 0) {
                throw new IOException("negative");
            }
            if (key == 2) {
                throw new InterruptedException("two");
            }
            return 100_002 / key;
        }

        @Override
        public void close() {
            log.append("closed");
        }
    }

    // A VM that sorts methods by name must still tell these apart, with all that belongs to each.

    @SpecimenMarks.Seen("int")
    private static int pick(@SpecimenMarks.Seen("first") int value) {
        return value + 200_001;
    }

    @SpecimenMarks.Seen("long")
    private static synchronized int pick(long value) throws ArithmeticException {
        return (int) value + 200_002;
    }

    @SafeVarargs
    private static <T extends CharSequence> int pick(T... values) {
        return values.length + 200_003;
    }

    private static int caf\u00e9\u4e2d\ud835\udcd0() {
        int \u00e9\u4e2d\ud835\udcd0 = 300_001;
        return \u00e9\u4e2d\ud835\udcd0;
    }

    static native void neverLinked(long value);
}
