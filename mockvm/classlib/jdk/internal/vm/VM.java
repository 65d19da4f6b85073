package jdk.internal.vm;

/** The VM's services that belong to no class of the public API. */
public final class VM {
    public static final long MISSING = -1;
    public static final long FOLDER = -2;
    public static final long SPECIAL = -3;

    private VM() {}

    public static native void write(int fd, byte[] bytes, int offset, int length);
    public static native void halt(int status);
    /** Keys and values in turn. */
    public static native String[] properties();
    /** The home folder or else the name of the user, or "?" if the system knows none. */
    public static native String describeUser(boolean home);
    public static native void loadLibrary(String name);
    public static native void load(String path);
    /** For a finite positive value: C's %e with the fewest digits, at least two, that read back. */
    public static native String shortestDecimal(double value, boolean isFloat);
    /** C's strtod or strtof; the caller validates the text. */
    public static native double parseDecimal(String text, boolean isFloat);
    /** Null if the file is unreadable. */
    public static native byte[] readFile(String path);

    /** The class that called the method that calls this one, past any reflection. Null if native code did. */
    public static native Class<?> callerClass();

    /** The size of a regular file, or else FOLDER, SPECIAL or MISSING. */
    public static native long fileSize(String path);

    /** Makes the VM unpark that thread after each collection. */
    public static native void unparkAfterCollections(Thread thread);
}
