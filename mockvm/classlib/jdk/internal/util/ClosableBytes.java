package jdk.internal.util;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** The content of a file that has been read whole, as a stream that refuses to be read after it is closed. */
public class ClosableBytes extends InputStream {
    /** Null once the stream is closed. */
    private volatile ByteArrayInputStream content;

    public ClosableBytes(byte[] bytes) { content = new ByteArrayInputStream(bytes); }

    private ByteArrayInputStream open() throws IOException {
        ByteArrayInputStream current = content;
        if (current == null) throw new IOException("Stream Closed");
        return current;
    }

    public int read() throws IOException { return open().read(); }
    public int available() throws IOException { return open().available(); }
    public void close() throws IOException { content = null; }

    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        return length == 0 ? 0 : open().read(into, offset, length);
    }
}
