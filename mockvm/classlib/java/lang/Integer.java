package java.lang;

@SuppressWarnings("serial")
public final class Integer extends Number implements Comparable<Integer> {
    public static final Class<Integer> TYPE = Class.getPrimitiveClass("int");
    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7fffffff;

    private static final class Cache {
        static final Integer[] BOXES = new Integer[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Integer(i - 128);
        }
    }

    private final int value;

    public Integer(int value) { this.value = value; }

    public static Integer valueOf(int value) { return value == (byte) value ? Cache.BOXES[value + 128] : new Integer(value); }
    public static Integer valueOf(String text) { return valueOf(parseInt(text)); }
    public static Integer valueOf(String text, int radix) { return valueOf(parseInt(text, radix)); }
    public static int parseInt(String text) { return parseInt(text, 10); }
    public static int parseInt(String text, int radix) { return (int) Long.parse(text, radix, MIN_VALUE, MAX_VALUE); }
    public static int parseUnsignedInt(String text) { return parseUnsignedInt(text, 10); }
    public static int parseUnsignedInt(String text, int radix) { return (int) Long.parse(text, radix, 0, 0xffffffffL); }
    public static String toString(int value) { return Long.toString(value); }
    public static String toString(int value, int radix) { return Long.toString(value, radix); }
    public static String toUnsignedString(int value) { return Long.toString(toUnsignedLong(value)); }
    public static String toHexString(int value) { return Long.toHexString(toUnsignedLong(value)); }
    public static String toOctalString(int value) { return Long.toOctalString(toUnsignedLong(value)); }
    public static String toBinaryString(int value) { return Long.toBinaryString(toUnsignedLong(value)); }
    public static long toUnsignedLong(int value) { return value & 0xffffffffL; }
    public static int hashCode(int value) { return value; }
    public static int compare(int a, int b) { return a < b ? -1 : a > b ? 1 : 0; }
    public static int signum(int value) { return compare(value, 0); }
    public static int sum(int a, int b) { return a + b; }
    public static int min(int a, int b) { return Math.min(a, b); }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int bitCount(int value) { return Long.bitCount(toUnsignedLong(value)); }
    public static int numberOfLeadingZeros(int value) { return Long.numberOfLeadingZeros(toUnsignedLong(value)) - 32; }
    public static int numberOfTrailingZeros(int value) { return bitCount(~value & value - 1); }
    public static int rotateLeft(int value, int distance) { return value << distance | value >>> -distance; }
    public static int rotateRight(int value, int distance) { return rotateLeft(value, -distance); }
    public static int highestOneBit(int value) { return (int) Long.highestOneBit(toUnsignedLong(value)); }
    public static int lowestOneBit(int value) { return value & -value; }
    public static int compareUnsigned(int a, int b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }

    public static Integer decode(String text) { return (int) Long.decode(text, MIN_VALUE, MAX_VALUE); }
    public static Integer getInteger(String property) { return getInteger(property, null); }
    public static Integer getInteger(String property, int fallback) { return getInteger(property, valueOf(fallback)); }

    public static Integer getInteger(String property, Integer fallback) {
        try {
            return decode(System.propertyOrEmpty(property));
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Integer box && box.value == value; }
    public int compareTo(Integer other) { return compare(value, other.value); }
}
