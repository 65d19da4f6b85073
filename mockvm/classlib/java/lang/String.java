package java.lang;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import jdk.internal.util.Encoding;
import jdk.internal.util.Printf;
import jdk.internal.util.SimplePattern;
import jdk.internal.util.Utf8;

/** The VM also makes strings, without a constructor. */
@SuppressWarnings("serial")
public final class String implements Serializable, Comparable<String>, CharSequence {
    final char[] value;

    public String() { value = new char[0]; }
    public String(String original) { value = original.value; }
    public String(StringBuilder builder) { this(builder.toString()); }
    public String(char[] chars) { value = chars.clone(); }
    public String(byte[] bytes) { this(bytes, 0, bytes.length); }
    public String(byte[] bytes, int offset, int length) { this(Utf8.decode(bytes, checkedOffset(offset, length, bytes.length), length)); }
    public String(byte[] bytes, Charset charset) { this(((Encoding) charset).decode(bytes)); }

    public String(char[] chars, int offset, int count) {
        checkRange(offset, offset + count, chars.length);
        value = new char[count];
        System.arraycopy(chars, offset, value, 0, count);
    }

    static void checkRange(int begin, int end, int length) {
        if (begin < 0 || begin > end || end > length) {
            throw new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length);
        }
    }

    private static int checkedOffset(int offset, int count, int length) {
        checkRange(offset, offset + count, length);
        return offset;
    }

    static StringIndexOutOfBoundsException badIndex(int index, int length) {
        return new StringIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public native String intern();

    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(boolean b) { return b ? "true" : "false"; }
    public static String valueOf(char c) { return new String(new char[] {c}); }
    public static String valueOf(char[] chars) { return new String(chars); }
    public static String valueOf(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    public static String valueOf(int number) { return Long.toString(number); }
    public static String valueOf(long number) { return Long.toString(number); }
    public static String valueOf(float number) { return Float.toString(number); }
    public static String valueOf(double number) { return Double.toString(number); }
    public static String format(String format, Object... arguments) { return Printf.format(format, arguments); }
    public static String format(Locale locale, String format, Object... arguments) { return format(format, arguments); }
    public static String join(CharSequence separator, CharSequence... parts) { return join(separator, Arrays.asList(parts)); }

    public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    public String formatted(Object... arguments) { return format(this, arguments); }
    public int length() { return value.length; }
    public boolean isEmpty() { return value.length == 0; }
    public boolean isBlank() { return strip().isEmpty(); }
    public String toString() { return this; }
    public char[] toCharArray() { return value.clone(); }
    public byte[] getBytes() { return Utf8.encode(value); }
    public byte[] getBytes(Charset charset) { return ((Encoding) charset).encode(this); }

    public char charAt(int index) {
        if (index < 0 || index >= value.length) throw badIndex(index, value.length);
        return value[index];
    }

    public int codePointAt(int index) {
        char first = charAt(index);
        boolean paired = index + 1 < value.length && Character.isSurrogatePair(first, value[index + 1]);
        return paired ? Character.toCodePoint(first, value[index + 1]) : first;
    }

    public void getChars(int begin, int end, char[] target, int offset) {
        checkRange(begin, end, value.length);
        checkedOffset(offset, end - begin, target.length);
        System.arraycopy(value, begin, target, offset, end - begin);
    }

    public boolean equals(Object other) {
        return this == other || other instanceof String s && s.value.length == value.length && startsWith(s, 0);
    }

    public int hashCode() {
        int hash = 0;
        for (char c : value) hash = hash * 31 + c;
        return hash;
    }

    public int compareTo(String other) {
        for (int i = 0; i < other.value.length && i < value.length; i++) {
            if (value[i] != other.value[i]) return value[i] - other.value[i];
        }
        return value.length - other.value.length;
    }

    public int compareToIgnoreCase(String other) {
        for (int i = 0; i < other.value.length && i < value.length; i++) {
            int difference = value[i] == other.value[i] ? 0 : Character.foldCase(value[i]) - Character.foldCase(other.value[i]);
            if (difference != 0) return difference;
        }
        return value.length - other.value.length;
    }

    public boolean equalsIgnoreCase(String other) { return other != null && other.length() == length() && compareToIgnoreCase(other) == 0; }
    public boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean endsWith(String suffix) { return startsWith(suffix, value.length - suffix.value.length); }

    public boolean startsWith(String prefix, int offset) {
        char[] wanted = prefix.value;
        if (offset < 0 || offset > value.length - wanted.length) return false;
        for (int i = 0; i < wanted.length; i++) {
            if (value[offset + i] != wanted[i]) return false;
        }
        return true;
    }

    public boolean regionMatches(int offset, String other, int otherOffset, int length) {
        return regionMatches(false, offset, other, otherOffset, length);
    }

    public boolean regionMatches(boolean ignoreCase, int offset, String other, int otherOffset, int length) {
        if (offset < 0 || otherOffset < 0) return false;
        if (offset > (long) value.length - length || otherOffset > (long) other.value.length - length) return false;
        if (length <= 0) return true;
        String ours = substring(offset, offset + length);
        String theirs = other.substring(otherOffset, otherOffset + length);
        return ignoreCase ? ours.equalsIgnoreCase(theirs) : ours.equals(theirs);
    }

    public int indexOf(int codePoint) { return indexOf(codePoint, 0); }
    public int indexOf(int codePoint, int from) { return isCodePoint(codePoint) ? indexOf(Character.toString(codePoint), from) : -1; }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int lastIndexOf(int codePoint) { return lastIndexOf(codePoint, value.length); }
    public int lastIndexOf(int codePoint, int from) { return isCodePoint(codePoint) ? lastIndexOf(Character.toString(codePoint), from) : -1; }
    public int lastIndexOf(String part) { return lastIndexOf(part, value.length); }

    private static boolean isCodePoint(int number) { return number >= 0 && number <= Character.MAX_CODE_POINT; }

    public int indexOf(String part, int from) {
        for (int i = Math.max(0, Math.min(from, value.length)); i <= value.length - part.value.length; i++) {
            if (startsWith(part, i)) return i;
        }
        return -1;
    }

    public int lastIndexOf(String part, int from) {
        for (int i = Math.min(from, value.length - part.value.length); i >= 0; i--) {
            if (startsWith(part, i)) return i;
        }
        return -1;
    }

    public String substring(int begin) { return substring(begin, value.length); }
    public String substring(int begin, int end) { return new String(value, begin, end - begin); }
    public CharSequence subSequence(int begin, int end) { return substring(begin, end); }
    public String concat(String other) { return this + other.toString(); }
    public String repeat(int count) { return new StringBuilder().repeat(this, count).toString(); }
    public String replace(char old, char replacement) { return replace(valueOf(old), valueOf(replacement)); }

    public String replace(CharSequence old, CharSequence replacement) {
        String target = old.toString();
        String substitute = replacement.toString();
        StringBuilder text = new StringBuilder();
        int i = 0;
        while (i <= value.length) {
            boolean found = startsWith(target, i);
            if (found) text.append(substitute);
            if (found && !target.isEmpty()) {
                i += target.length();
            } else if (i++ < value.length) {
                text.append(value[i - 1]);
            }
        }
        return text.toString();
    }

    public String[] split(String regex) { return split(regex, 0); }
    public String[] split(String regex, int limit) { return new SimplePattern(regex).split(this, limit); }
    public boolean matches(String regex) { return new SimplePattern(regex).matches(this); }
    public String replaceAll(String regex, String replacement) { return new SimplePattern(regex).replaceAll(this, replacement); }

    public String trim() {
        int begin = 0;
        int end = value.length;
        while (begin < end && value[begin] <= ' ') begin++;
        while (begin < end && value[end - 1] <= ' ') end--;
        return substring(begin, end);
    }

    public String strip() { return stripLeading().stripTrailing(); }

    public String stripLeading() {
        int begin = 0;
        while (begin < value.length && Character.isWhitespace(value[begin])) begin++;
        return substring(begin);
    }

    public String stripTrailing() {
        int end = value.length;
        while (end > 0 && Character.isWhitespace(value[end - 1])) end--;
        return substring(0, end);
    }

    public String toLowerCase() { return withCase(false, Locale.ROOT); }
    public String toUpperCase() { return withCase(true, Locale.ROOT); }
    public String toLowerCase(Locale locale) { return withCase(false, locale); }
    public String toUpperCase(Locale locale) { return withCase(true, locale); }

    /** The library's locales all change case alike. */
    private String withCase(boolean upper, Locale locale) {
        Objects.requireNonNull(locale);
        StringBuilder text = new StringBuilder(value.length);
        for (char c : value) {
            if (upper && c == '\u00df') text.append("SS");
            else text.append(upper ? Character.toUpperCase(c) : Character.toLowerCase(c));
        }
        return text.toString();
    }
}
