package jdk.internal.loader;

/** The parent that Java promises the application loader. It defines no class, so loading goes past it. */
public final class PlatformClassLoader extends ClassLoader {
    public static final ClassLoader INSTANCE = new PlatformClassLoader();

    private PlatformClassLoader() { super("platform", null); }
}
