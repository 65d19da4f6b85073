package java.nio.file;

import java.io.File;
import java.util.StringJoiner;

public interface Path extends Comparable<Path>, Iterable<Path> {
    static Path of(String first, String... more) {
        StringJoiner text = new StringJoiner("/");
        if (!first.isEmpty()) text.add(first);
        for (String part : more) {
            if (!part.isEmpty()) text.add(part);
        }
        return new FilePath(text.toString());
    }

    Path resolve(String other);
    Path toAbsolutePath();
    File toFile();
}
