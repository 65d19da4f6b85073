package java.nio.file;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import jdk.internal.vm.Lacking;

final class FilePath implements Path {
    private final File file;

    FilePath(String text) {
        boolean isEncodable = new String(text.getBytes()).equals(text);
        if (text.indexOf(0) >= 0 || !isEncodable) throw Lacking.feature("InvalidPathException");
        file = new File(text);
    }

    public Path resolve(String other) { return other.startsWith("/") ? Path.of(other) : Path.of(toString(), other); }
    public Path toAbsolutePath() { return Path.of(file.getAbsolutePath()); }
    public File toFile() { return file; }
    public String toString() { return file.getPath(); }
    public int compareTo(Path other) { return bytesOf(this).compareTo(bytesOf(other)); }
    public boolean equals(Object other) { return other instanceof FilePath path && file.equals(path.file); }
    public int hashCode() { return file.hashCode(); }

    /** Paths are ordered by their encoded bytes, which this gives as one character each. */
    private static String bytesOf(Path path) { return new String(path.toString().getBytes(), StandardCharsets.ISO_8859_1); }

    public Iterator<Path> iterator() {
        List<Path> names = new ArrayList<>();
        for (String name : toString().split("/")) {
            if (!name.isEmpty() || !file.isAbsolute()) names.add(Path.of(name));
        }
        return Collections.unmodifiableList(names).iterator();
    }
}
