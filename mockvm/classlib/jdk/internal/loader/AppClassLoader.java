package jdk.internal.loader;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** The loader of the class path. */
public final class AppClassLoader extends ClassLoader {
    public static final AppClassLoader INSTANCE = new AppClassLoader();

    private AppClassLoader() { super("app", null); }

    native Class<?> findOnClassPath(String name);
    /** Null if neither the boot class path nor the class path has it. */
    private static native byte[] readResource(String name);

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = isBinaryName(name) ? findOnClassPath(name) : null;
        return found != null ? found : super.findClass(name);
    }

    public InputStream getResourceAsStream(String name) {
        byte[] content = readResource(name);
        return content == null ? null : new ByteArrayInputStream(content);
    }
}
