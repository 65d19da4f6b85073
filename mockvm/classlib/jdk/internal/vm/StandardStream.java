package jdk.internal.vm;

import java.io.OutputStream;
import java.util.Objects;

/** Standard output or standard error, unbuffered. */
public final class StandardStream extends OutputStream {
    private final int fd;

    public StandardStream(int fd) { this.fd = fd; }

    public void write(int b) { VM.write(fd, new byte[] {(byte) b}, 0, 1); }

    public void write(byte[] bytes, int offset, int length) {
        if (offset != 0 || length != bytes.length) Objects.checkFromIndexSize(offset, length, bytes.length);
        VM.write(fd, bytes, offset, length);
    }
}
