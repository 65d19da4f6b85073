package java.io;

import java.util.Objects;

public class StringReader extends Reader {
    /** Null once the reader is closed. */
    private String text;
    private int position;

    public StringReader(String text) { this.text = Objects.requireNonNull(text); }

    public synchronized int read(char[] into, int offset, int length) throws IOException {
        if (text == null) throw new IOException("Stream closed");
        Objects.checkFromIndexSize(offset, length, into.length);
        int count = Math.min(length, text.length() - position);
        text.getChars(position, position += count, into, offset);
        return count == 0 && length > 0 ? -1 : count;
    }

    public synchronized void close() { text = null; }
}
