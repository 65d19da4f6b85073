package java.lang;

@SuppressWarnings("serial")
public final class Short extends Number implements Comparable<Short> {
    public static final Class<Short> TYPE = Class.getPrimitiveClass("short");
    public static final short MIN_VALUE = -32768;
    public static final short MAX_VALUE = 32767;

    private static final class Cache {
        static final Short[] BOXES = new Short[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Short((short) (i - 128));
        }
    }

    private final short value;

    public Short(short value) { this.value = value; }

    public static Short valueOf(short value) { return value == (byte) value ? Cache.BOXES[value + 128] : new Short(value); }
    public static Short valueOf(String text) { return valueOf(parseShort(text)); }
    public static short parseShort(String text) { return (short) Long.parse(text, 10, MIN_VALUE, MAX_VALUE); }
    public static String toString(short value) { return Long.toString(value); }
    public static int hashCode(short value) { return value; }
    public static int compare(short a, short b) { return a - b; }
    public static int toUnsignedInt(short value) { return value & 0xffff; }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Short box && box.value == value; }
    public int compareTo(Short other) { return compare(value, other.value); }
}
