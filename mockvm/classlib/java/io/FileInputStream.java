package java.io;

import java.util.Objects;
import jdk.internal.vm.VM;

/** Reads the whole file when it is opened. */
public class FileInputStream extends InputStream {
    private final ByteArrayInputStream content;

    public FileInputStream(String path) throws FileNotFoundException {
        byte[] bytes = VM.readFile(Objects.requireNonNull(path));
        if (bytes == null) throw new FileNotFoundException(path + " (cannot be read)");
        content = new ByteArrayInputStream(bytes);
    }

    public int read() { return content.read(); }
    public int read(byte[] into, int offset, int length) { return content.read(into, offset, length); }
    public int available() { return content.available(); }
}
