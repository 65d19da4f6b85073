package java.io;

import java.util.Objects;

public abstract class InputStream implements Closeable {
    public abstract int read() throws IOException;

    public int read(byte[] into) throws IOException { return read(into, 0, into.length); }

    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        for (int count = 0; count < length; count++) {
            int b = -1;
            try {
                b = read();
            } catch (IOException e) {
                // Java documents that a failure after the first byte counts as the end.
                if (count == 0) throw e;
            }
            if (b < 0) return count == 0 ? -1 : count;
            into[offset + count] = (byte) b;
        }
        return length;
    }

    public byte[] readAllBytes() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        transferTo(all);
        return all.toByteArray();
    }

    public long transferTo(OutputStream out) throws IOException {
        Objects.requireNonNull(out);
        byte[] block = new byte[4096];
        long total = 0;
        for (int count = read(block); count >= 0; count = read(block)) {
            out.write(block, 0, count);
            total += count;
        }
        return total;
    }

    public int available() throws IOException { return 0; }
    public void close() throws IOException {}
}
