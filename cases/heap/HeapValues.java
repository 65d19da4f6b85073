import gate.Gate;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Strings and arrays of each encoding, type and size, and objects whose constructor has not run. */
public class HeapValues {
    /** More elements than 16 bits can count, and no multiple of a word. */
    private static final int LONG = 65_539;

    private static final class OwnLoader extends ClassLoader {}

    private static final List<String> names = new ArrayList<>();
    private static final List<Object> samples = new ArrayList<>();

    public static void main(String[] args) {
        Gate.run(() -> {
            walkOver("strings", HeapValues::addStrings);
            walkOver("arrays", HeapValues::addArrays);
            walkOver("unbuilt", HeapValues::addUnbuilt);
        });
    }

    private static void walkOver(String group, Runnable adder) {
        Gate.scope(group, () -> {
            names.clear();
            samples.clear();
            adder.run();
            checkWalks(names.toArray(), samples.toArray(), !group.equals("unbuilt"));
        });
    }

    private static void add(String name, Object sample) {
        names.add(name);
        samples.add(sample);
    }

    /** A VM may keep a string in bytes if each character fits one, so the ranges end on both sides of that. */
    private static void addStrings() {
        add("empty", cycle(0, 0, 0));
        add("one NUL", cycle(0, 0, 1));
        add("ASCII", cycle(0, 0x7f, 128));
        add("Latin-1", cycle(0, 0xff, 256));
        add("just past Latin-1", cycle(0, 0x100, 257));
        add("lone surrogates", cycle(0xdfff, 0xdfff, 3) + cycle(0xd800, 0xd800, 1));
        add("long Latin-1", cycle(1, 0xff, LONG));
        add("every character", cycle(0, 0xffff, LONG));
        add("substring", cycle(0x70, 0x110, 161).substring(7, 33));
    }

    private static String cycle(int first, int last, int length) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) (first + i % (last - first + 1));
        }
        return new String(chars);
    }

    private static void addArrays() {
        for (int length : new int[] {0, 1, 7, LONG}) {
            boolean[] booleans = new boolean[length];
            byte[] bytes = new byte[length];
            char[] chars = new char[length];
            short[] shorts = new short[length];
            int[] ints = new int[length];
            long[] longs = new long[length];
            float[] floats = new float[length];
            double[] doubles = new double[length];
            // Backwards, so that the last element is always set. A long array has gaps, to save time.
            for (int i = length - 1; i >= 0; i -= 1 + length / 1000) {
                long bits = (i + 1) * 0x9e3779b97f4a7c95L;
                booleans[i] = i % 3 != 1;
                bytes[i] = (byte) bits;
                chars[i] = (char) bits;
                shorts[i] = (short) bits;
                ints[i] = (int) bits;
                longs[i] = bits;
                floats[i] = bits;
                doubles[i] = bits;
            }
            for (Object array : new Object[] {booleans, bytes, chars, shorts, ints, longs, floats, doubles}) {
                add(array.getClass().getName() + " of " + length, array);
            }
        }
    }

    /** A walk can meet any object between its allocation and its constructor. A VM looks into these classes. */
    private static void addUnbuilt() {
        for (Class<?> type : new Class<?>[] {String.class, StringBuilder.class, Thread.class, ThreadGroup.class,
                OwnLoader.class, Throwable.class, WeakReference.class}) {
            add(type.getName(), allocate(type));
        }
    }

    private static native Object allocate(Class<?> type);

    private static native void checkWalks(Object[] names, Object[] samples, boolean areBuilt);
}
