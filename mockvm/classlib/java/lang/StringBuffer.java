package java.lang;

import java.io.Serializable;

@SuppressWarnings("serial")
public final class StringBuffer implements Serializable, Appendable, CharSequence, Comparable<StringBuffer> {
    private final StringBuilder builder;

    public StringBuffer() { builder = new StringBuilder(); }
    public StringBuffer(int capacity) { builder = new StringBuilder(capacity); }
    public StringBuffer(String text) { builder = new StringBuilder(text); }

    public synchronized StringBuffer append(String text) { builder.append(text); return this; }
    public StringBuffer append(Object object) { return append(String.valueOf(object)); }
    public StringBuffer append(CharSequence text) { return append(String.valueOf(text)); }
    public StringBuffer append(StringBuffer text) { return append(String.valueOf(text)); }
    public StringBuffer append(char[] text) { return append(String.valueOf(text)); }
    public StringBuffer append(boolean b) { return append(String.valueOf(b)); }
    public StringBuffer append(char c) { return append(String.valueOf(c)); }
    public StringBuffer append(int number) { return append(String.valueOf(number)); }
    public StringBuffer append(long number) { return append(String.valueOf(number)); }
    public StringBuffer append(float number) { return append(String.valueOf(number)); }
    public StringBuffer append(double number) { return append(String.valueOf(number)); }
    public synchronized StringBuffer insert(int index, String text) { builder.insert(index, text); return this; }
    public StringBuffer insert(int index, Object object) { return insert(index, String.valueOf(object)); }
    public StringBuffer insert(int index, char c) { return insert(index, String.valueOf(c)); }
    public StringBuffer insert(int index, int number) { return insert(index, String.valueOf(number)); }
    public synchronized StringBuffer replace(int begin, int end, String text) { builder.replace(begin, end, text); return this; }
    public synchronized void setCharAt(int index, char c) { builder.setCharAt(index, c); }
    public synchronized StringBuffer delete(int begin, int end) { builder.delete(begin, end); return this; }
    public synchronized StringBuffer deleteCharAt(int index) { builder.deleteCharAt(index); return this; }
    public synchronized StringBuffer reverse() { builder.reverse(); return this; }
    public synchronized void setLength(int length) { builder.setLength(length); }
    public synchronized int length() { return builder.length(); }
    public synchronized char charAt(int index) { return builder.charAt(index); }
    public synchronized String toString() { return builder.toString(); }
    public int compareTo(StringBuffer other) { return toString().compareTo(other.toString()); }
    public int indexOf(String part) { return toString().indexOf(part); }
    public int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    public String substring(int begin) { return toString().substring(begin); }
    public String substring(int begin, int end) { return toString().substring(begin, end); }
    public CharSequence subSequence(int begin, int end) { return toString().substring(begin, end); }
}
