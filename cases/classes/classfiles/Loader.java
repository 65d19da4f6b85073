package classfiles;

import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;

/** Defines written class files, and leaves every other class to its parent. */
public final class Loader extends ClassLoader {
    /** Of every class that this loader defines. */
    public final ProtectionDomain domain = new ProtectionDomain(null, null);

    private final Map<String, byte[]> offered = new HashMap<>();

    public Loader() {
        this(Loader.class.getClassLoader());
    }

    public Loader(ClassLoader parent) {
        super(parent);
    }

    /** Makes a class available, to be defined when something asks for it. */
    public Loader offer(ClassFile file) {
        return offer(file.name, file.bytes());
    }

    /** The name may have slashes. */
    public Loader offer(String name, byte[] bytes) {
        offered.put(name.replace('/', '.'), bytes);
        return this;
    }

    /** Defines a class without linking it. The name may be null. */
    public Class<?> define(String name, byte[] bytes) {
        return defineClass(name, bytes, 0, bytes.length, domain);
    }

    public Class<?> define(ClassFile file) {
        return define(file.name.replace('/', '.'), file.bytes());
    }

    /** Defines a class, links it and runs its initializer. */
    public Class<?> initialize(ClassFile file) throws ClassNotFoundException {
        return initialize(define(file));
    }

    public static Class<?> initialize(Class<?> type) throws ClassNotFoundException {
        return Class.forName(type.getName(), true, type.getClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return offered.containsKey(name) ? define(name, offered.get(name)) : super.findClass(name);
    }
}
