package java.lang;

@SuppressWarnings("serial")
public final class Byte extends Number implements Comparable<Byte> {
    public static final Class<Byte> TYPE = Class.getPrimitiveClass("byte");
    public static final byte MIN_VALUE = -128;
    public static final byte MAX_VALUE = 127;

    private static final class Cache {
        static final Byte[] BOXES = new Byte[256];

        static {
            for (int i = 0; i < BOXES.length; i++) BOXES[i] = new Byte((byte) (i - 128));
        }
    }

    private final byte value;

    public Byte(byte value) { this.value = value; }

    public static Byte valueOf(byte value) { return Cache.BOXES[value + 128]; }
    public static Byte valueOf(String text) { return valueOf(parseByte(text)); }
    public static byte parseByte(String text) { return (byte) Long.parse(text, 10, MIN_VALUE, MAX_VALUE); }
    public static String toString(byte value) { return Long.toString(value); }
    public static int hashCode(byte value) { return value; }
    public static int compare(byte a, byte b) { return a - b; }
    public static int toUnsignedInt(byte value) { return value & 0xff; }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Byte box && box.value == value; }
    public int compareTo(Byte other) { return compare(value, other.value); }
}
