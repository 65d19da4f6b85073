package java.nio.file;

import jdk.internal.vm.Lacking;

public final class Files {
    private Files() {}

    public static boolean exists(Path path, LinkOption... options) {
        if (options.length > 0) throw Lacking.feature("NOFOLLOW_LINKS");
        return path.toAbsolutePath().toFile().exists();
    }
}
