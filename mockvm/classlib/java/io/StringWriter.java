package java.io;

import java.util.Objects;

public class StringWriter extends Writer {
    private final StringBuffer buffer = new StringBuffer();

    public StringWriter() {}

    public StringWriter(int capacityHint) {
        if (capacityHint < 0) throw new IllegalArgumentException("Negative buffer size");
    }

    public void write(char[] chars, int offset, int length) {
        buffer.append(new String(chars, Objects.checkFromIndexSize(offset, length, chars.length), length));
    }

    public void write(String text) { buffer.append(text); }
    public StringWriter append(CharSequence text) { buffer.append(text); return this; }
    public StringWriter append(char c) { buffer.append(c); return this; }
    public StringBuffer getBuffer() { return buffer; }
    public String toString() { return buffer.toString(); }
    public void flush() {}
    public void close() {}
}
