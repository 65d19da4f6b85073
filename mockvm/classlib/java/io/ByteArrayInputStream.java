package java.io;

import java.util.Objects;

public class ByteArrayInputStream extends InputStream {
    protected byte[] buf;
    protected int pos;

    public ByteArrayInputStream(byte[] bytes) { buf = Objects.requireNonNull(bytes); }

    public synchronized int read() { return pos < buf.length ? buf[pos++] & 0xff : -1; }
    public synchronized int available() { return buf.length - pos; }

    public synchronized int read(byte[] into, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (pos == buf.length) return -1;
        int count = Math.min(length, available());
        System.arraycopy(buf, pos, into, offset, count);
        pos += count;
        return count;
    }
}
