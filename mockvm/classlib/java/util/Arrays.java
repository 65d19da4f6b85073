package java.util;

import java.lang.reflect.Array;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.internal.stream.Pipeline;

/** The overloads for primitive arrays share one boxing implementation each: size matters more here than speed. */
public class Arrays {
    private Arrays() {}

    public static boolean[] copyOf(boolean[] a, int length) { return slice(a, 0, length); }
    public static byte[] copyOf(byte[] a, int length) { return slice(a, 0, length); }
    public static char[] copyOf(char[] a, int length) { return slice(a, 0, length); }
    public static short[] copyOf(short[] a, int length) { return slice(a, 0, length); }
    public static int[] copyOf(int[] a, int length) { return slice(a, 0, length); }
    public static long[] copyOf(long[] a, int length) { return slice(a, 0, length); }
    public static float[] copyOf(float[] a, int length) { return slice(a, 0, length); }
    public static double[] copyOf(double[] a, int length) { return slice(a, 0, length); }
    public static <T> T[] copyOf(T[] a, int length) { return slice(a, 0, length); }

    public static byte[] copyOfRange(byte[] a, int from, int to) { return range(a, from, to); }
    public static char[] copyOfRange(char[] a, int from, int to) { return range(a, from, to); }
    public static int[] copyOfRange(int[] a, int from, int to) { return range(a, from, to); }
    public static long[] copyOfRange(long[] a, int from, int to) { return range(a, from, to); }
    public static <T> T[] copyOfRange(T[] a, int from, int to) { return range(a, from, to); }

    public static void fill(boolean[] a, boolean value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(byte[] a, byte value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(char[] a, char value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(short[] a, short value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(int[] a, int value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(long[] a, long value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(float[] a, float value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(double[] a, double value) { for (int i = 0; i < a.length; i++) a[i] = value; }
    public static void fill(Object[] a, Object value) { for (int i = 0; i < a.length; i++) a[i] = value; }

    public static boolean equals(boolean[] a, boolean[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(byte[] a, byte[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(char[] a, char[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(short[] a, short[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(int[] a, int[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(long[] a, long[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(float[] a, float[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(double[] a, double[] b) { return Objects.equals(boxed(a), boxed(b)); }
    public static boolean equals(Object[] a, Object[] b) { return Objects.equals(boxed(a), boxed(b)); }

    public static int hashCode(byte[] a) { return Objects.hashCode(boxed(a)); }
    public static int hashCode(char[] a) { return Objects.hashCode(boxed(a)); }
    public static int hashCode(int[] a) { return Objects.hashCode(boxed(a)); }
    public static int hashCode(long[] a) { return Objects.hashCode(boxed(a)); }
    public static int hashCode(Object[] a) { return Objects.hashCode(boxed(a)); }

    public static String toString(boolean[] a) { return String.valueOf(boxed(a)); }
    public static String toString(byte[] a) { return String.valueOf(boxed(a)); }
    public static String toString(char[] a) { return String.valueOf(boxed(a)); }
    public static String toString(short[] a) { return String.valueOf(boxed(a)); }
    public static String toString(int[] a) { return String.valueOf(boxed(a)); }
    public static String toString(long[] a) { return String.valueOf(boxed(a)); }
    public static String toString(float[] a) { return String.valueOf(boxed(a)); }
    public static String toString(double[] a) { return String.valueOf(boxed(a)); }
    public static String toString(Object[] a) { return String.valueOf(boxed(a)); }

    public static <T> Stream<T> stream(T[] a) { return Pipeline.over(asList(a)); }
    public static IntStream stream(int[] a) { return IntStream.of(a); }

    public static void sort(Object[] a) { sort(a, null); }

    public static void sort(char[] a) {
        Object[] sorted = sortedBoxes(a);
        for (int i = 0; i < a.length; i++) a[i] = (Character) sorted[i];
    }

    public static void sort(int[] a) {
        Object[] sorted = sortedBoxes(a);
        for (int i = 0; i < a.length; i++) a[i] = (Integer) sorted[i];
    }

    public static void sort(long[] a) {
        Object[] sorted = sortedBoxes(a);
        for (int i = 0; i < a.length; i++) a[i] = (Long) sorted[i];
    }

    public static void sort(double[] a) {
        Object[] sorted = sortedBoxes(a);
        for (int i = 0; i < a.length; i++) a[i] = (Double) sorted[i];
    }

    public static <T> void sort(T[] a, Comparator<? super T> order) {
        mergeSort(a, a.clone(), 0, a.length, Orders.<T>orNatural(order));
    }

    /** Both arrays hold the range's elements on entry; they swap roles at each level. */
    private static <T> void mergeSort(T[] target, T[] spare, int from, int to, Comparator<? super T> order) {
        if (to - from < 2) return;
        int middle = from + to >>> 1;
        mergeSort(spare, target, from, middle, order);
        mergeSort(spare, target, middle, to, order);
        for (int i = from, left = from, right = middle; i < to; i++) {
            boolean takeLeft = right == to || left < middle && order.compare(spare[left], spare[right]) <= 0;
            target[i] = spare[takeLeft ? left++ : right++];
        }
    }

    public static int binarySearch(int[] a, int key) {
        int low = 0;
        int high = a.length - 1;
        while (low <= high) {
            int middle = low + high >>> 1;
            if (a[middle] == key) return middle;
            if (a[middle] < key) low = middle + 1;
            else high = middle - 1;
        }
        return -low - 1;
    }

    public static String deepToString(Object[] a) { return deepText(a, new ArrayList<>()); }

    private static String deepText(Object value, List<Object> enclosing) {
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        if (enclosing.contains(value)) return "[...]";
        enclosing.add(value);
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : boxed(value)) text.add(deepText(element, enclosing));
        enclosing.removeLast();
        return text.toString();
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> List<T> asList(T... a) { return new ArrayView<>(Objects.requireNonNull(a)); }

    private static final class ArrayView<T> extends AbstractList<T> implements RandomAccess {
        private final T[] array;

        ArrayView(T[] array) { this.array = array; }

        public int size() { return array.length; }
        public T get(int index) { return array[index]; }

        public T set(int index, T element) {
            T old = array[index];
            array[index] = element;
            return old;
        }
    }

    private static List<Object> boxed(Object array) {
        return array == null ? null : new AbstractList<Object>() {
            public int size() { return Array.getLength(array); }
            public Object get(int index) { return Array.get(array, index); }
        };
    }

    private static Object[] sortedBoxes(Object array) {
        Object[] boxes = boxed(array).toArray();
        sort(boxes);
        return boxes;
    }

    @SuppressWarnings("unchecked")
    private static <A> A slice(A array, int from, int to) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), to - from);
        System.arraycopy(array, from, copy, 0, Math.min(to - from, length - from));
        return (A) copy;
    }

    private static <A> A range(A array, int from, int to) {
        if (from > to) throw new IllegalArgumentException(from + " > " + to);
        if (from < 0 || from > Array.getLength(array)) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + from);
        return slice(array, from, to);
    }
}
