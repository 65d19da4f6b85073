package classfiles;

import gate.Gate;

/** The two ways to give a class new bytes. The native half is agents/classes/replacer.h. */
public enum Replacer {
    REDEFINE("RedefineClasses"),
    /** A ClassFileLoadHook supplies the bytes. */
    RETRANSFORM("RetransformClasses");

    public final String function;

    Replacer(String function) {
        this.function = function;
    }

    private static native boolean available(boolean retransform);

    private static native boolean replace(boolean retransform, String id, Class<?>[] classes, byte[][] bytes);

    private static native String replaceQuietly(boolean retransform, Class<?>[] classes, byte[][] bytes,
            byte[][] received);

    /** Whether the VM has the capability. If not, the current scope is unsupported. */
    public boolean isAvailable() {
        return available(this == RETRANSFORM);
    }

    /**
     * Makes the call, prints nothing, and returns the name of its result. A retransformation leaves a class
     * whose bytes are null as the hook finds it, and puts what the hook gets into {@code received}.
     */
    String call(Class<?>[] classes, byte[][] bytes, byte[][] received) {
        return replaceQuietly(this == RETRANSFORM, classes, bytes, received);
    }

    /** Runs the body in the scope function/name, if the VM has the capability. */
    public void scope(String name, Gate.Body body) {
        Gate.scope(function + "/" + name, () -> {
            if (isAvailable()) {
                body.run();
            }
        });
    }

    /** Makes the call as a check, and says whether it succeeded. */
    public boolean attempt(String id, Class<?>[] classes, byte[]... bytes) {
        return replace(this == RETRANSFORM, id, classes, bytes);
    }

    public boolean attempt(String id, Class<?> type, byte[] bytes) {
        return attempt(id, new Class<?>[] {type}, bytes);
    }

    /** The same for a call that later checks depend on: they are blocked if it fails. */
    public void apply(String id, Class<?> type, ClassFile file) {
        if (!attempt(id, type, file.bytes())) {
            throw new IllegalStateException(function + " failed");
        }
    }
}
