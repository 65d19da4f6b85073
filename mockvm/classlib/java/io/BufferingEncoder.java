package java.io;

import java.util.Objects;

/** Under a PrintWriter for a stream: it holds text back until a flush, so a forgotten flush shows as on a JDK. */
final class BufferingEncoder extends Writer {
    private static final int CAPACITY = 8192;

    private final OutputStream stream;
    private final StringBuilder pending = new StringBuilder();
    private boolean closed;

    BufferingEncoder(OutputStream stream) { this.stream = Objects.requireNonNull(stream); }

    public synchronized void write(char[] chars, int offset, int length) throws IOException {
        checkOpen();
        pending.append(chars, offset, length);
        if (pending.length() >= CAPACITY) send(false);
    }

    public synchronized void flush() throws IOException {
        checkOpen();
        send(false);
        stream.flush();
    }

    public synchronized void close() throws IOException {
        if (closed) return;
        closed = true;
        try (stream) {
            send(true);
            stream.flush();
        }
    }

    private void checkOpen() throws IOException {
        if (closed) throw new IOException("Stream closed");
    }

    /** Unless this is the end, the first half of a surrogate pair waits for the second. */
    private void send(boolean isEnd) throws IOException {
        int count = pending.length();
        if (!isEnd && count > 0 && Character.isHighSurrogate(pending.charAt(count - 1))) count--;
        if (count > 0) stream.write(pending.substring(0, count).getBytes());
        pending.delete(0, count);
    }
}
