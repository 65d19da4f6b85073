package jdk.internal.loader;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import jdk.internal.vm.VM;

/** The loader of the class path. */
public final class AppClassLoader extends ClassLoader {
    public static final AppClassLoader INSTANCE = new AppClassLoader();

    private AppClassLoader() { super("app", null); }

    native Class<?> findOnClassPath(String name);

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = isBinaryName(name) ? findOnClassPath(name) : null;
        return found != null ? found : super.findClass(name);
    }

    public InputStream getResourceAsStream(String name) {
        for (String folder : System.getProperty("java.class.path", "").split(":", -1)) {
            byte[] content = VM.readFile(folder.isEmpty() ? name : folder + "/" + name);
            if (content != null) return new ByteArrayInputStream(content);
        }
        return null;
    }
}
