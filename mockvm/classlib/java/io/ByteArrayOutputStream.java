package java.io;

import java.util.Arrays;
import java.util.Objects;

public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf;
    protected int count;

    public ByteArrayOutputStream() { this(32); }

    public ByteArrayOutputStream(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Negative initial size: " + capacity);
        buf = new byte[capacity];
    }

    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

    public synchronized void write(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (count + length > buf.length) buf = Arrays.copyOf(buf, Math.max(count + length, buf.length * 2));
        System.arraycopy(bytes, offset, buf, count, length);
        count += length;
    }

    public synchronized byte[] toByteArray() { return Arrays.copyOf(buf, count); }
    public synchronized void reset() { count = 0; }
    public int size() { return count; }
    public String toString() { return new String(toByteArray()); }
}
