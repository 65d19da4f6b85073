package gate;

/** The situations' native half, in agents/support/situations.c. */
final class Natives {
    private Natives() {}

    /** Whether the VM has the capabilities for the situation. If not, the scope is unsupported. */
    static native boolean admits(int kind, String state, String variant, boolean self, boolean suspended,
            boolean interrupted, boolean locking);

    static native void probe(boolean afterwards, Thread thread, Thread subject, Thread runner,
            Target target, int kind, String state, String variant, boolean self, boolean suspended,
            boolean interrupted, boolean locking);

    /** Stays in native code until {@link #release}. */
    static native void stay();

    /** Whether a thread has reached {@link #stay} or the breakpoint. */
    static native boolean arrived();

    /** Calls target.block() through JNI, which pins a virtual thread on every release. */
    static native void blockPinned(Target target);

    static native boolean setBreakpoint(Class<?> holder, String method);

    static native void enableBreakpoint(Thread thread);

    static native boolean suspend(Thread thread);

    static native void resume(Thread thread);

    static native void release();

    static native void reset();
}
