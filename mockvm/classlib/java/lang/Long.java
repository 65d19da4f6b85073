package java.lang;

@SuppressWarnings("serial")
public final class Long extends Number implements Comparable<Long> {
    public static final Class<Long> TYPE = Class.getPrimitiveClass("long");
    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7fffffffffffffffL;

    private static final class Cache {
        static final Long[] BOXES = new Long[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Long(i - 128);
        }
    }

    private final long value;

    public Long(long value) { this.value = value; }

    public static Long valueOf(long value) { return value == (byte) value ? Cache.BOXES[(int) value + 128] : new Long(value); }
    public static Long valueOf(String text) { return valueOf(parseLong(text)); }
    public static Long valueOf(String text, int radix) { return valueOf(parseLong(text, radix)); }
    public static long parseLong(String text) { return parseLong(text, 10); }
    public static long parseLong(String text, int radix) { return parse(text, radix, MIN_VALUE, MAX_VALUE); }
    public static String toString(long value) { return toString(value, 10); }
    public static String toHexString(long value) { return unsignedDigits(value, 4); }
    public static String toOctalString(long value) { return unsignedDigits(value, 3); }
    public static String toBinaryString(long value) { return unsignedDigits(value, 1); }
    public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    public static int compare(long a, long b) { return a < b ? -1 : a > b ? 1 : 0; }
    public static int signum(long value) { return compare(value, 0); }
    public static long sum(long a, long b) { return a + b; }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static int numberOfTrailingZeros(long value) { return bitCount(~value & value - 1); }
    public static long rotateLeft(long value, int distance) { return value << distance | value >>> -distance; }
    public static long rotateRight(long value, int distance) { return rotateLeft(value, -distance); }
    public static long highestOneBit(long value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static long lowestOneBit(long value) { return value & -value; }
    public static int compareUnsigned(long a, long b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }

    public static int bitCount(long value) {
        int count = 0;
        for (; value != 0; value &= value - 1) count++;
        return count;
    }

    public static int numberOfLeadingZeros(long value) {
        int count = 64;
        for (; value != 0; value >>>= 1) count--;
        return count;
    }

    public static String toString(long value, int radix) {
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) radix = 10;
        char[] text = new char[radix < 10 ? 65 : 20];
        int start = text.length;
        long rest = value;
        do {
            int digit = (int) (value < 0 ? -(rest % radix) : rest % radix);
            text[--start] = (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
            rest /= radix;
        } while (rest != 0);
        if (value < 0) text[--start] = '-';
        return new String(text, start, text.length - start);
    }

    private static String unsignedDigits(long value, int bitsPerDigit) {
        int radix = 1 << bitsPerDigit;
        if (value >= 0) return toString(value, radix);
        return toString(value >>> bitsPerDigit, radix) + toString(value & radix - 1, radix);
    }

    /** Parses for every integer type. It counts downwards, since MIN_VALUE has no positive twin. */
    static long parse(String text, int radix, long min, long max) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        boolean negative = text.startsWith("-");
        int start = negative || text.startsWith("+") ? 1 : 0;
        long floor = negative ? min : -max;
        long negated = 0;
        boolean valid = start < text.length() && (!negative || min < 0);
        for (int i = start; valid && i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            valid = digit >= 0 && negated >= (floor + digit) / radix;
            negated = negated * radix - digit;
        }
        if (valid) return negative ? negated : -negated;
        throw new NumberFormatException("For input string: \"" + text + (radix == 10 ? "\"" : "\" under radix " + radix));
    }

    /** Parses with the radix that a prefix gives: 0x or # for 16, and 0 for 8. */
    static long decode(String text, long min, long max) {
        String sign = text.startsWith("-") ? "-" : "+";
        String number = text.startsWith(sign) ? text.substring(1) : text;
        if (number.startsWith("#")) return parse(sign + number.substring(1), 16, min, max);
        if (number.startsWith("0x") || number.startsWith("0X")) return parse(sign + number.substring(2), 16, min, max);
        return parse(sign + number, number.startsWith("0") ? 8 : 10, min, max);
    }

    public static Long decode(String text) { return decode(text, MIN_VALUE, MAX_VALUE); }
    public static Long getLong(String property) { return getLong(property, null); }
    public static Long getLong(String property, long fallback) { return getLong(property, valueOf(fallback)); }

    public static Long getLong(String property, Long fallback) {
        try {
            return decode(System.propertyOrEmpty(property));
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    public int intValue() { return (int) value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Long box && box.value == value; }
    public int compareTo(Long other) { return compare(value, other.value); }
}
