package jdk.internal.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;

/** What the launcher needs for -jar. */
final class Manifest {
    private static final String KEY = "Main-Class:";
    private static final int LONGEST_NAME = 65535;

    private Manifest() {}

    /** Null if the class path has no manifest that names one. */
    static String mainClass() throws IOException {
        InputStream file = AppClassLoader.INSTANCE.getResourceAsStream("META-INF/MANIFEST.MF");
        if (file == null) return null;
        // A long line goes on after a space, and may be broken within a character.
        String bytes = new String(file.readAllBytes(), ISO_8859_1).replace("\r\n", "\n").replace('\r', '\n').replace("\n ", "");
        for (String line : new String(bytes.getBytes(ISO_8859_1)).split("\n")) {
            if (line.isEmpty()) break;
            if (line.regionMatches(true, 0, KEY, 0, KEY.length()) && line.length() <= LONGEST_NAME) return line.substring(KEY.length()).strip();
        }
        return null;
    }
}
