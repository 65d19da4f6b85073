package java.lang;

import java.io.Serializable;

/** Letters, digits and case are known for Latin-1 only. */
@SuppressWarnings("serial")
public final class Character implements Serializable, Comparable<Character> {
    public static final Class<Character> TYPE = Class.getPrimitiveClass("char");
    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xffff;
    public static final char MIN_SURROGATE = 0xd800;
    public static final char MIN_LOW_SURROGATE = 0xdc00;
    public static final char MAX_SURROGATE = 0xdfff;
    public static final int MIN_SUPPLEMENTARY_CODE_POINT = 0x10000;
    public static final int MAX_CODE_POINT = 0x10ffff;
    public static final int MIN_RADIX = 2;
    public static final int MAX_RADIX = 36;

    private static final int CASE_BIT = 0x20;

    private static final class Cache {
        static final Character[] BOXES = new Character[128];

        static {
            for (char c = 0; c < BOXES.length; c++) BOXES[c] = new Character(c);
        }
    }

    private final char value;

    public Character(char value) { this.value = value; }

    public static Character valueOf(char c) { return c < 128 ? Cache.BOXES[c] : new Character(c); }
    public static String toString(char c) { return String.valueOf(c); }
    public static String toString(int codePoint) { return new String(toChars(codePoint)); }
    public static int hashCode(char c) { return c; }
    public static int compare(char a, char b) { return a - b; }

    public static boolean isDigit(char c) { return c >= '0' && c <= '9'; }
    public static boolean isUpperCase(char c) { return c >= 'A' && c <= 'Z' || c >= 0xc0 && c <= 0xde && c != 0xd7; }
    public static boolean isLowerCase(char c) { return toUpperCase(c) != c || "\u00aa\u00b5\u00ba\u00df\u00ff".indexOf(c) >= 0; }
    public static boolean isLetter(char c) { return isUpperCase(c) || isLowerCase(c); }
    public static boolean isLetterOrDigit(char c) { return isLetter(c) || isDigit(c); }
    public static boolean isWhitespace(char c) { return c >= '\t' && c <= '\r' || c >= 0x1c && c <= ' '; }
    public static char toLowerCase(char c) { return isUpperCase(c) ? (char) (c | CASE_BIT) : c; }
    public static char toUpperCase(char c) { return isUpperCase((char) (c & ~CASE_BIT)) ? (char) (c & ~CASE_BIT) : c; }
    public static int getNumericValue(char c) { return digit(c, MAX_RADIX); }

    public static int digit(char c, int radix) {
        char lower = toLowerCase(c);
        int digit = isDigit(c) ? c - '0' : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : -1;
        return digit < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? digit : -1;
    }

    public static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix || radix < MIN_RADIX || radix > MAX_RADIX) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public static boolean isHighSurrogate(char c) { return c >= MIN_SURROGATE && c < MIN_LOW_SURROGATE; }
    public static boolean isLowSurrogate(char c) { return c >= MIN_LOW_SURROGATE && c <= MAX_SURROGATE; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static int charCount(int codePoint) { return codePoint < MIN_SUPPLEMENTARY_CODE_POINT ? 1 : 2; }

    public static int toCodePoint(char high, char low) {
        return MIN_SUPPLEMENTARY_CODE_POINT + (high - MIN_SURROGATE << 10) + low - MIN_LOW_SURROGATE;
    }

    public static char[] toChars(int codePoint) {
        if (codePoint < 0 || codePoint > MAX_CODE_POINT) throw new IllegalArgumentException("not a code point: " + codePoint);
        int above = codePoint - MIN_SUPPLEMENTARY_CODE_POINT;
        if (above < 0) return new char[] {(char) codePoint};
        return new char[] {(char) (MIN_SURROGATE + (above >> 10)), (char) (MIN_LOW_SURROGATE + (above & 0x3ff))};
    }

    public char charValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Character c && c.value == value; }
    public int compareTo(Character other) { return value - other.value; }
}
