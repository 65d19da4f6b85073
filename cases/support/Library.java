package gate;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What the library of Java 8 lacks. A fixture may call a newer method only after {@link #need}. */
public final class Library {
    /** The feature release of the running VM: 8, 11, 17 and so on. */
    public static final int RELEASE = release();

    private Library() {}

    /** On an older VM, the current scope ends as unsupported. */
    public static void need(int release) {
        if (RELEASE < release) {
            throw new Threads.Unsupported("needs Java " + release);
        }
    }

    public static boolean isHidden(Class<?> type) {
        return RELEASE >= 15 && type.isHidden();
    }

    public static String repeat(String text, int times) {
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < times; i++) {
            all.append(text);
        }
        return all.toString();
    }

    public static byte[] readAll(InputStream stream) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
            all.write(buffer, 0, count);
        }
        return all.toByteArray();
    }

    private static int release() {
        String version = System.getProperty("java.specification.version");
        return Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
    }
}
