package java.lang;

import java.io.InputStream;
import java.security.ProtectionDomain;
import java.util.Objects;
import jdk.internal.loader.AppClassLoader;
import jdk.internal.loader.PlatformClassLoader;
import jdk.internal.loader.SystemLoader;

public abstract class ClassLoader {
    private final String name;
    private final ClassLoader parent;
    private final Module unnamedModule = new Module(null, this);

    protected ClassLoader() { this(getSystemClassLoader()); }
    protected ClassLoader(ClassLoader parent) { this(null, parent); }

    protected ClassLoader(String name, ClassLoader parent) {
        if (name != null && name.isEmpty()) throw new IllegalArgumentException("name must be non-empty or null");
        this.name = name;
        this.parent = parent;
    }

    native Class<?> defineClass0(String name, byte[] bytes, int offset, int length, ProtectionDomain domain);
    native Class<?> findLoadedClass0(String name);
    static native Class<?> findBootstrapClass(String name);

    public static ClassLoader getSystemClassLoader() { return SystemLoader.get(); }

    public static InputStream getSystemResourceAsStream(String name) {
        return getSystemClassLoader().getResourceAsStream(name);
    }

    public String getName() { return name; }
    public final ClassLoader getParent() { return this instanceof AppClassLoader ? PlatformClassLoader.INSTANCE : parent; }
    public final Module getUnnamedModule() { return unnamedModule; }

    public InputStream getResourceAsStream(String name) {
        return parent != null ? parent.getResourceAsStream(name) : AppClassLoader.bootResource(name);
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException { return loadClass(name, false); }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> found = findLoadedClass(name);
            if (found == null) found = delegate(name);
            return found != null ? found : findClass(name);
        }
    }

    private Class<?> delegate(String name) {
        try {
            if (parent != null) return parent.loadClass(name, false);
            return isBinaryName(name) ? findBootstrapClass(name) : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** Tells the names that loaders take from the VM's own spellings, with slashes or of arrays. */
    private static boolean isBinaryName(String name) { return name != null && name.indexOf('/') < 0 && !name.startsWith("["); }

    protected Object getClassLoadingLock(String name) { return this; }
    protected Class<?> findClass(String name) throws ClassNotFoundException { throw new ClassNotFoundException(name); }
    protected final Class<?> findLoadedClass(String name) { return isBinaryName(name) ? findLoadedClass0(name) : null; }

    protected final Class<?> findSystemClass(String name) throws ClassNotFoundException {
        return getSystemClassLoader().loadClass(name);
    }

    /** The VM links a class at its first use. */
    protected final void resolveClass(Class<?> type) { Objects.requireNonNull(type); }

    protected final void setSigners(Class<?> type, Object[] signers) {
        if (!type.isPrimitive() && !type.isArray()) type.signers = signers;
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length) {
        return defineClass(name, bytes, offset, length, null);
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length, ProtectionDomain domain) {
        if ((offset | length) < 0 || length > bytes.length - offset) throw new ArrayIndexOutOfBoundsException("Range of " + length + " from " + offset);
        if (name != null && !isBinaryName(name)) throw new NoClassDefFoundError("IllegalName: " + name);
        if (name != null && name.startsWith("java.")) throw new SecurityException("Prohibited package name: " + name);
        return defineClass0(name, bytes, offset, length, domain);
    }
}
