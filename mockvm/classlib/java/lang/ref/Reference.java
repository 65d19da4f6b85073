package java.lang.ref;

public abstract class Reference<T> {
    /** The collector clears this in a WeakReference. */
    private T referent;

    Reference(T referent) { this.referent = referent; }

    public T get() { return referent; }
    public void clear() { referent = null; }
    public final boolean refersTo(T object) { return referent == object; }

    /** Being an argument keeps the object alive up to here, as the VM only interprets. */
    public static void reachabilityFence(Object object) {}
}
