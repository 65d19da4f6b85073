package java.io;

public class StringWriter extends Writer {
    private final StringBuffer buffer = new StringBuffer();

    public StringWriter() {}

    public void write(char[] chars, int offset, int length) { buffer.append(new String(chars, offset, length)); }
    public StringWriter append(CharSequence text) { buffer.append(text); return this; }
    public StringWriter append(char c) { buffer.append(c); return this; }
    public StringBuffer getBuffer() { return buffer; }
    public String toString() { return buffer.toString(); }
    public void flush() {}
    public void close() {}
}
