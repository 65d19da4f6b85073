package java.io;

import jdk.internal.util.ClosableBytes;
import jdk.internal.vm.VM;

/** Reads the whole file when it is opened. */
public class FileInputStream extends ClosableBytes {
    public FileInputStream(String path) throws FileNotFoundException { this(new File(path)); }
    public FileInputStream(File file) throws FileNotFoundException { super(contentOf(file)); }

    private static byte[] contentOf(File file) throws FileNotFoundException {
        boolean exists = !file.getPath().isEmpty() && file.exists();
        byte[] bytes = exists && !file.isDirectory() ? VM.readFile(file.getPath()) : null;
        if (bytes == null) throw new FileNotFoundException(file + (exists ? " (cannot be read)" : " (No such file or directory)"));
        return bytes;
    }
}
