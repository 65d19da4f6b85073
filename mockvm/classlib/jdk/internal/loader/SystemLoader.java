package jdk.internal.loader;

/** The application loader, unless java.system.class.loader names a class to put in front of it. */
public final class SystemLoader {
    private static ClassLoader loader;

    private SystemLoader() {}

    public static synchronized ClassLoader get() {
        if (loader != null) return loader;
        // The custom loader's own constructor sees this one.
        loader = AppClassLoader.INSTANCE;
        String custom = System.getProperty("java.system.class.loader");
        if (custom == null) return loader;
        try {
            Class<?> type = Class.forName(custom, false, loader);
            loader = (ClassLoader) type.getDeclaredConstructor(ClassLoader.class).newInstance(loader);
        } catch (ReflectiveOperationException e) {
            throw new Error("Cannot make the system class loader " + custom, e);
        }
        return loader;
    }
}
