package java.lang;

import jdk.internal.util.Decimal;

@SuppressWarnings("serial")
public final class Float extends Number implements Comparable<Float> {
    public static final Class<Float> TYPE = Class.getPrimitiveClass("float");
    public static final float MIN_VALUE = 0x1p-149f;
    public static final float MAX_VALUE = 0x1.fffffep127f;
    public static final float POSITIVE_INFINITY = 1f / 0f;
    public static final float NEGATIVE_INFINITY = -1f / 0f;
    public static final float NaN = 0f / 0f;

    private final float value;

    public Float(float value) { this.value = value; }

    public static Float valueOf(float value) { return new Float(value); }
    public static Float valueOf(String text) { return valueOf(parseFloat(text)); }
    public static native int floatToRawIntBits(float value);
    public static native float intBitsToFloat(int bits);
    public static int floatToIntBits(float value) { return isNaN(value) ? 0x7fc00000 : floatToRawIntBits(value); }
    public static float parseFloat(String text) { return (float) Decimal.parse(text, true); }
    public static String toString(float value) { return Decimal.toString(value, true); }
    public static int hashCode(float value) { return floatToIntBits(value); }
    public static int compare(float a, float b) { return Double.compare(a, b); }
    public static boolean isNaN(float value) { return value != value; }
    public static boolean isInfinite(float value) { return Double.isInfinite(value); }
    public static boolean isFinite(float value) { return Double.isFinite(value); }
    public static float sum(float a, float b) { return a + b; }
    public static float min(float a, float b) { return Math.min(a, b); }
    public static float max(float a, float b) { return Math.max(a, b); }

    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }

    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Float box && compare(value, box.value) == 0; }
    public int compareTo(Float other) { return compare(value, other.value); }
}
