package java.io;

import java.util.Objects;
import jdk.internal.vm.Lacking;
import jdk.internal.vm.VM;

/** A name of a file, and what can be asked about it without changing anything. */
@SuppressWarnings("serial")
public class File implements Comparable<File>, Serializable {
    public static final char separatorChar = '/';
    public static final char pathSeparatorChar = ':';
    public static final String separator = "/";
    public static final String pathSeparator = ":";

    private final String path;

    public File(String path) {
        String single = path.replaceAll("/+", "/");
        this.path = single.length() > 1 && single.endsWith("/") ? single.substring(0, single.length() - 1) : single;
    }

    public File(String parent, String child) { this(parent == null ? child : parent + "/" + Objects.requireNonNull(child)); }
    public File(File parent, String child) { this(parent == null ? null : parent.path, child); }

    public String getPath() { return path; }
    public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
    public boolean isAbsolute() { return path.startsWith("/"); }
    public String getAbsolutePath() { return isAbsolute() ? path : new File(System.getProperty("user.dir"), path).path; }
    public boolean exists() { return size() != VM.MISSING; }
    public boolean isFile() { return size() >= 0; }
    public boolean isDirectory() { return size() == VM.FOLDER; }
    public long length() { return Math.max(size(), 0); }
    public String toString() { return path; }
    public int compareTo(File other) { return path.compareTo(other.path); }
    public boolean equals(Object other) { return other instanceof File file && path.equals(file.path); }
    public int hashCode() { return path.hashCode() ^ 1234321; }

    private long size() {
        if (path.isEmpty()) throw Lacking.feature("the empty path, which is the working directory on some JDKs and no file on others");
        return path.indexOf(0) >= 0 ? VM.MISSING : VM.fileSize(path);
    }
}
