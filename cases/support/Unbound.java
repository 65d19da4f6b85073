package gate;

/** A native method that is unbound before each trial of an {@link Occasion}. JNI unbinds only whole classes. */
final class Unbound {
    private Unbound() {}

    static native long bound(long wide);
}
