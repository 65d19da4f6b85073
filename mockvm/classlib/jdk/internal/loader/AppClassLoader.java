package jdk.internal.loader;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.util.ClosableBytes;

/** The loader of the class path. */
public final class AppClassLoader extends ClassLoader {
    public static final AppClassLoader INSTANCE = new AppClassLoader();

    private AppClassLoader() { super("app", null); }

    native Class<?> findOnClassPath(String name);
    /** From the first entry of that path that has it, after skipping as many that do. Null if there is none. */
    private static native byte[] readResource(String name, boolean onBootPath, int skipped);

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = name.indexOf('/') < 0 ? findOnClassPath(name) : null;
        return found != null ? found : super.findClass(name);
    }

    public InputStream getResourceAsStream(String name) {
        if (name.startsWith("/")) return null;
        InputStream boot = bootResource(name);
        return boot != null ? boot : streamOf(readResource(name, false, 0));
    }

    public static InputStream bootResource(String name) { return streamOf(readResource(name, true, 0)); }

    /** The content of that file in each entry of the class path that has it. */
    public static List<byte[]> resources(String name) {
        List<byte[]> found = new ArrayList<>();
        for (byte[] content; (content = readResource(name, false, found.size())) != null;) found.add(content);
        return found;
    }

    private static InputStream streamOf(byte[] content) { return content == null ? null : new ClosableBytes(content); }
}
