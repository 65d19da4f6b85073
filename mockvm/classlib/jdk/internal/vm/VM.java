package jdk.internal.vm;

/** The VM's services that belong to no class of the public API. */
public final class VM {
    private VM() {}

    public static native void write(int fd, byte[] bytes, int offset, int length);
    public static native void halt(int status);
    /** Keys and values in turn. */
    public static native String[] properties();
    public static native void loadLibrary(String name);
    public static native void load(String path);
    /** For a finite positive value: C's %e with the fewest digits, at least two, that read back. */
    public static native String shortestDecimal(double value, boolean isFloat);
    /** C's strtod or strtof; the caller validates the text. */
    public static native double parseDecimal(String text, boolean isFloat);
    /** Null if the file is unreadable. */
    public static native byte[] readFile(String path);
}
