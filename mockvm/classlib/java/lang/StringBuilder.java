package java.lang;

import java.io.Serializable;
import java.util.Objects;

@SuppressWarnings("serial")
public final class StringBuilder implements Serializable, Appendable, CharSequence, Comparable<StringBuilder> {
    private char[] chars;
    private int count;

    public StringBuilder() { chars = new char[32]; }
    public StringBuilder(int capacity) { chars = new char[capacity]; }
    public StringBuilder(CharSequence text) { this(text.toString()); }

    public StringBuilder(String text) {
        this(text.length() + 16);
        append(text);
    }

    public void ensureCapacity(int capacity) {
        if (capacity <= chars.length) return;
        char[] grown = new char[capacity > chars.length * 2 ? capacity : chars.length * 2];
        System.arraycopy(chars, 0, grown, 0, count);
        chars = grown;
    }

    public StringBuilder append(String text) {
        char[] added = (text == null ? "null" : text).value;
        ensureCapacity(count + added.length);
        System.arraycopy(added, 0, chars, count, added.length);
        count += added.length;
        return this;
    }

    public StringBuilder append(char c) {
        if (count == chars.length) ensureCapacity(count + 1);
        chars[count++] = c;
        return this;
    }

    public StringBuilder append(Object object) { return append(String.valueOf(object)); }
    public StringBuilder append(CharSequence text) { return append(String.valueOf(text)); }
    public StringBuilder append(StringBuffer text) { return append(String.valueOf(text)); }

    public StringBuilder append(CharSequence text, int begin, int end) {
        String whole = String.valueOf(text);
        return append(whole.substring(Objects.checkFromIndexSize(begin, end - begin, whole.length()), end));
    }

    public StringBuilder append(char[] text) { return append(new String(text)); }

    public StringBuilder append(char[] text, int offset, int length) {
        return append(new String(text, Objects.checkFromIndexSize(offset, length, text.length), length));
    }

    public StringBuilder append(boolean b) { return append(String.valueOf(b)); }
    public StringBuilder append(int number) { return append(Long.toString(number)); }
    public StringBuilder append(long number) { return append(Long.toString(number)); }
    public StringBuilder append(float number) { return append(Float.toString(number)); }
    public StringBuilder append(double number) { return append(Double.toString(number)); }
    public StringBuilder appendCodePoint(int codePoint) { return append(Character.toString(codePoint)); }

    public StringBuilder repeat(CharSequence text, int times) {
        if (times < 0) throw new IllegalArgumentException("count is negative: " + times);
        String part = String.valueOf(text);
        ensureCapacity((int) Math.min(count + (long) times * part.length(), Integer.MAX_VALUE));
        for (int i = 0; i < times && !part.isEmpty(); i++) append(part);
        return this;
    }

    public StringBuilder replace(int begin, int end, String text) {
        end = Math.min(end, count);
        String.checkRange(begin, end, count);
        char[] added = text.value;
        int growth = added.length - (end - begin);
        ensureCapacity(count + growth);
        System.arraycopy(chars, end, chars, end + growth, count - end);
        System.arraycopy(added, 0, chars, begin, added.length);
        count += growth;
        return this;
    }

    public StringBuilder insert(int index, String text) { return replace(index, index, String.valueOf(text)); }
    public StringBuilder insert(int index, Object object) { return insert(index, String.valueOf(object)); }
    public StringBuilder insert(int index, char c) { return insert(index, String.valueOf(c)); }
    public StringBuilder insert(int index, int number) { return insert(index, String.valueOf(number)); }
    public StringBuilder insert(int index, long number) { return insert(index, String.valueOf(number)); }
    public StringBuilder insert(int index, double number) { return insert(index, String.valueOf(number)); }
    public StringBuilder insert(int index, float number) { return insert(index, String.valueOf(number)); }
    public StringBuilder insert(int index, boolean b) { return insert(index, String.valueOf(b)); }
    public StringBuilder insert(int index, char[] text) { return insert(index, String.valueOf(text)); }
    public StringBuilder insert(int index, CharSequence text) { return insert(index, String.valueOf(text)); }
    public StringBuilder delete(int begin, int end) { return replace(begin, end, ""); }
    public StringBuilder deleteCharAt(int index) { return delete(checked(index), index + 1); }

    public StringBuilder reverse() {
        for (int i = 0; i < count / 2; i++) swap(i, count - 1 - i);
        for (int i = 0; i + 1 < count; i++) {
            if (Character.isSurrogatePair(chars[i + 1], chars[i])) swap(i, ++i);
        }
        return this;
    }

    private void swap(int i, int j) {
        char first = chars[i];
        chars[i] = chars[j];
        chars[j] = first;
    }

    private int checked(int index) {
        if (index < 0 || index >= count) throw String.badIndex(index, count);
        return index;
    }

    public void setLength(int length) {
        if (length < 0) throw String.badIndex(length, count);
        ensureCapacity(length);
        while (count < length) append('\0');
        count = length;
    }

    public int length() { return count; }
    public char charAt(int index) { return chars[checked(index)]; }
    public void setCharAt(int index, char c) { chars[checked(index)] = c; }
    public int indexOf(String part) { return toString().indexOf(part); }
    public int indexOf(String part, int from) { return toString().indexOf(part, from); }
    public int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }
    public String substring(int begin) { return toString().substring(begin); }
    public String substring(int begin, int end) { return toString().substring(begin, end); }
    public CharSequence subSequence(int begin, int end) { return substring(begin, end); }
    public String toString() { return new String(chars, 0, count); }
}
