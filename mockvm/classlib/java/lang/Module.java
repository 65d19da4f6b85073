package java.lang;

public final class Module {
    private static final Module BASE = new Module("java.base", null);
    private static final Module BOOT_UNNAMED = new Module(null, null);

    private final String name;
    private final ClassLoader loader;

    Module(String name, ClassLoader loader) {
        this.name = name;
        this.loader = loader;
    }

    static Module base() { return BASE; }
    static Module bootUnnamed() { return BOOT_UNNAMED; }

    public String getName() { return name; }
    public boolean isNamed() { return name != null; }
    public ClassLoader getClassLoader() { return loader; }

    public String toString() {
        return isNamed() ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }
}
