package java.io;

import java.util.Objects;

/** Reads no further ahead than it must, which Java leaves open. */
public class BufferedReader extends Reader {
    /** Null once the reader is closed. */
    private Reader source;
    /** Whether the last line ended in a carriage return, to which a line feed would still belong. */
    private boolean afterReturn;

    public BufferedReader(Reader source) { this.source = Objects.requireNonNull(source); }

    private Reader open() throws IOException {
        if (source == null) throw new IOException("Stream closed");
        return source;
    }

    public synchronized int read() throws IOException {
        int c = open().read();
        if (afterReturn && c == '\n') c = source.read();
        afterReturn = false;
        return c;
    }

    public synchronized int read(char[] into, int offset, int length) throws IOException {
        open();
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) return 0;
        int first = read();
        if (first < 0) return -1;
        into[offset] = (char) first;
        return length == 1 ? 1 : 1 + Math.max(0, source.read(into, offset + 1, length - 1));
    }

    public synchronized String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int c;
        while ((c = read()) >= 0 && c != '\n' && c != '\r') line.append((char) c);
        afterReturn = c == '\r';
        return c < 0 && line.isEmpty() ? null : line.toString();
    }

    public synchronized void close() throws IOException {
        Reader closed = source;
        source = null;
        if (closed != null) closed.close();
    }
}
