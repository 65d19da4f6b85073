package java.lang;

import java.io.Serializable;
import jdk.internal.vm.Lacking;

/** Letters and case are known for Latin-1 only, and a question about any other character is refused. */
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
    /** The zero of each script that has decimal digits. The other nine follow it. */
    private static final String ZEROS = "0\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66\u0ce6\u0d66\u0de6\u0e50\u0ed0\u0f20"
            + "\u1040\u1090\u17e0\u1810\u1946\u19d0\u1a80\u1a90\u1b50\u1bb0\u1c40\u1c50\ua620\ua8d0\ua900\ua9d0\ua9f0\uaa50\uabf0\uff10";
    private static final int TO_FULL_WIDTH = 0xfee0;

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

    public static boolean isDigit(char c) { return decimalValue(c) >= 0; }
    public static boolean isUpperCase(char c) { return latin1(c) >= 'A' && c <= 'Z' || c >= 0xc0 && c <= 0xde && c != 0xd7; }
    public static boolean isLowerCase(char c) { return toUpperCase(c) != c || "\u00aa\u00b5\u00ba\u00df\u00ff".indexOf(c) >= 0; }
    public static boolean isLetter(char c) { return isUpperCase(c) || isLowerCase(c); }
    public static boolean isLetterOrDigit(char c) { return isDigit(c) || isLetter(c); }
    public static char toLowerCase(char c) { return isUpperCase(c) ? (char) (c | CASE_BIT) : c; }

    public static char toUpperCase(char c) {
        if (c == 0xb5 || c == 0xff) return c == 0xb5 ? '\u039c' : '\u0178';
        char cleared = (char) (latin1(c) & ~CASE_BIT);
        return isUpperCase(cleared) ? cleared : c;
    }

    /** Equal for characters that differ only in case. The micro sign's capital is Greek, and so is its result. */
    static char foldCase(char c) { return c == 0xb5 ? '\u03bc' : toLowerCase(c); }

    private static char latin1(char c) {
        if (c > 0xff) throw Lacking.feature("the letters and cases of Unicode beyond Latin-1, here of U+" + Integer.toHexString(c));
        return c;
    }

    public static boolean isWhitespace(char c) {
        if (c <= ' ') return c >= '\t' && c <= '\r' || c >= 0x1c;
        return c >= 0x2000 && c <= 0x200a ? c != 0x2007 : c > 0xff && "\u1680\u2028\u2029\u205f\u3000".indexOf(c) >= 0;
    }

    private static int decimalValue(char c) {
        for (int i = 0; i < ZEROS.length() && ZEROS.charAt(i) <= c; i++) {
            if (c - ZEROS.charAt(i) < 10) return c - ZEROS.charAt(i);
        }
        return -1;
    }

    public static int getNumericValue(char c) {
        int digit = digit(c, MAX_RADIX);
        if (digit >= 0) return digit;
        boolean isFraction = latin1(c) >= 0xbc && c <= 0xbe;
        int superscript = "\u00b9\u00b2\u00b3".indexOf(c);
        return isFraction ? -2 : superscript < 0 ? -1 : 1 + superscript;
    }

    public static int digit(char c, int radix) {
        int lower = (c > TO_FULL_WIDTH + '@' ? c - TO_FULL_WIDTH : c) | CASE_BIT;
        int digit = lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : decimalValue(c);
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
