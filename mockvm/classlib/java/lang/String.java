package java.lang;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;
import jdk.internal.util.Printf;
import jdk.internal.util.Splitter;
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
    public String(byte[] bytes, int offset, int length) { this(Utf8.decode(bytes, offset, length)); }
    public String(byte[] bytes, Charset charset) { this(charset.toText(bytes)); }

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
    public byte[] getBytes(Charset charset) { return charset.toBytes(this); }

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
        for (int i = 0; i < value.length && i < other.value.length; i++) {
            if (value[i] != other.value[i]) return value[i] - other.value[i];
        }
        return value.length - other.value.length;
    }

    public int compareToIgnoreCase(String other) { return toLowerCase().compareTo(other.toLowerCase()); }
    public boolean equalsIgnoreCase(String other) { return other != null && compareToIgnoreCase(other) == 0; }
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
    public int indexOf(int codePoint, int from) { return indexOf(Character.toString(codePoint), from); }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int lastIndexOf(int codePoint) { return lastIndexOf(codePoint, value.length); }
    public int lastIndexOf(int codePoint, int from) { return lastIndexOf(Character.toString(codePoint), from); }
    public int lastIndexOf(String part) { return lastIndexOf(part, value.length); }

    public int indexOf(String part, int from) {
        for (int i = Math.max(0, Math.min(from, value.length)); i <= value.length - part.value.length; i++) {
            if (startsWith(part, i)) return i;
        }
        return -1;
    }

    public int lastIndexOf(String part, int from) {
        for (int i = Math.min(from, value.length); i >= 0; i--) {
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
        StringBuilder text = new StringBuilder();
        int i = 0;
        while (i <= value.length) {
            boolean found = startsWith(target, i);
            if (found) text.append(replacement.toString());
            if (found && !target.isEmpty()) {
                i += target.length();
            } else if (i++ < value.length) {
                text.append(value[i - 1]);
            }
        }
        return text.toString();
    }

    public String[] split(String regex) { return split(regex, 0); }
    public String[] split(String regex, int limit) { return new Splitter(regex).split(this, limit); }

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

    public String toLowerCase() { return withCase(false); }
    public String toUpperCase() { return withCase(true); }
    public String toLowerCase(Locale locale) { return withCase(false); }
    public String toUpperCase(Locale locale) { return withCase(true); }

    private String withCase(boolean upper) {
        char[] chars = new char[value.length];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = upper ? Character.toUpperCase(value[i]) : Character.toLowerCase(value[i]);
        }
        return new String(chars);
    }
}
