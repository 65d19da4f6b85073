package java.lang;

import java.io.Serializable;

@SuppressWarnings("serial")
public final class Boolean implements Serializable, Comparable<Boolean> {
    public static final Class<Boolean> TYPE = Class.getPrimitiveClass("boolean");
    public static final Boolean TRUE = new Boolean(true);
    public static final Boolean FALSE = new Boolean(false);

    private final boolean value;

    public Boolean(boolean value) { this.value = value; }

    public static Boolean valueOf(boolean value) { return value ? TRUE : FALSE; }
    public static Boolean valueOf(String text) { return valueOf(parseBoolean(text)); }

    public static boolean parseBoolean(String text) {
        boolean matches = text != null && text.length() == 4;
        // No character outside ASCII has one of these four letters as its other case.
        for (int i = 0; matches && i < 4; i++) matches = (text.charAt(i) | 0x20) == "true".charAt(i);
        return matches;
    }
    public static boolean getBoolean(String property) { return parseBoolean(System.propertyOrEmpty(property)); }
    public static String toString(boolean value) { return String.valueOf(value); }
    public static int hashCode(boolean value) { return value ? 1231 : 1237; }
    public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }

    public boolean booleanValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof Boolean b && b.value == value; }
    public int compareTo(Boolean other) { return compare(value, other.value); }
}
