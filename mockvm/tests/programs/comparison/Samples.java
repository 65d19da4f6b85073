package comparison;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** Ready-made operands. A trial picks one by its type, but those named any... and wanted... only by a rule. */
public final class Samples {
    private Samples() {}

    @SafeVarargs
    static <T> T pick(int number, T... choices) { return choices[Math.floorMod(number, choices.length)]; }

    public static Object same(Object value) { return value; }
    public static Collection<Object> collection(Object[] elements) { return list(elements); }
    public static List<Object> list(Object[] elements) { return new ArrayList<>(Arrays.asList(elements)); }
    public static Set<Object> set(Object[] elements) { return new LinkedHashSet<>(list(elements)); }
    public static Iterable<Object> iterable(Object[] elements) { return list(elements)::iterator; }
    public static Stream<Object> stream(Object[] elements) { return list(elements).stream(); }
    public static InputStream input(byte[] bytes) { return new ByteArrayInputStream(bytes); }
    public static Reader reader(String text) { return new StringReader(text); }
    public static Random random(int seed) { return new Random(seed); }
    public static Temporal temporal(int millis) { return Instant.ofEpochMilli(millis * 777L - 300_000); }
    public static TimeUnit wantedShortUnit(int number) { return number % 9 == 0 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS; }
    public static Throwable throwable(String message) { return traceless(new IllegalStateException(message)); }
    public static IOException ioException(String message) { return traceless(new IOException(message)); }
    public static ClassLoader loader() { return Samples.class.getClassLoader(); }
    public static Module module(int number) { return pick(number, Object.class, Samples.class).getModule(); }

    private static <T extends Throwable> T traceless(T thrown) {
        thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", "A.java", 1)});
        return thrown;
    }

    public static Map<Object, Object> map(Object[] keys, Object[] values) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.length && values.length > 0; i++) map.put(keys[i], values[i % values.length]);
        return map;
    }

    public static Map.Entry<Object, Object> entryOfMap(Object key, Object value) {
        return map(new Object[] {key}, new Object[] {value}).entrySet().iterator().next();
    }

    public static Condition conditionOfHeldLock() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        return lock.newCondition();
    }

    public static ReentrantLock heldLock() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        return lock;
    }

    public static ReentrantReadWriteLock heldReadWriteLock() {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.writeLock().lock();
        lock.readLock().lock();
        return lock;
    }

    public static Object anySpecimen(int number) {
        return pick(number, new Specimens.Plain(), new Specimens.Plain(), new Specimens.Derived(), new Specimens.Point(1, 2), "text");
    }

    public static Object anyArray(int number) {
        return pick(number, new int[] {1, 2, 3, 4}, new int[] {5, 6, 7}, new long[] {1, 2}, new char[] {'a'}, new boolean[2], new byte[3],
                new double[2], new Object[] {1, "a", null, 2}, new String[] {"a", "b", "c"}, new Integer[] {1, 2}, "no array");
    }

    public static Object[] anyNestedArray(int number) {
        Object[] cycle = {1, null};
        cycle[1] = cycle;
        return pick(number, cycle, new Object[] {new int[] {1}, new Object[] {"a", null}}, new String[][] {{"a"}, {}}, new Object[0]);
    }

    public static Object[] anyTargetArray(int number) {
        return pick(number, new Object[0], new Object[] {7, 7, 7, 7, 7, 7, 7, 7, 7}, new Integer[0], new String[2], new Comparable<?>[1]);
    }

    public static Class<?>[] anyParameterTypes(int number) {
        return pick(number, new Class<?>[0], new Class<?>[0], new Class<?>[] {int.class}, new Class<?>[] {String.class}, new Class<?>[] {null});
    }

    public static Class<?> anyEnumClass(int number) { return pick(number, Specimens.Colour.class, TimeUnit.class, Thread.State.class, String.class); }
}
