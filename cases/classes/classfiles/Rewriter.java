package classfiles;

import java.util.Objects;
import java.util.function.UnaryOperator;

/** Makes another version of any class file. The native half is agents/classes/rewriter.h. */
public enum Rewriter implements UnaryOperator<byte[]> {
    /** The same class, with its constants, its methods and its bootstrap methods in reverse order. */
    REORDERED,
    /** Reordered, and unused constants push all others past index 255, but for those that ldc loads. */
    ENLARGED,
    /** Enlarged until the pool is as large as the format allows. */
    FILLED,
    /**
     * Every string, int and float has another value, and unused constants follow. A VM that adds the constants
     * of the next version to this pool finds no room for them below index 256, and must turn ldc into ldc_w.
     */
    DISGUISED,
    /** The attributes that only describe, such as signatures, annotations and lines, get a meaningless name. */
    STRIPPED;

    private static native byte[] rewrite(int kind, byte[] file);

    @Override
    public byte[] apply(byte[] file) {
        return Objects.requireNonNull(rewrite(ordinal(), file), "a malformed class file cannot be rewritten");
    }
}
