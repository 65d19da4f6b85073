package java.lang;

public class Object {
    public Object() {}

    public final native Class<?> getClass();
    public native int hashCode();
    protected native Object clone() throws CloneNotSupportedException;
    public final native void notify();
    public final native void notifyAll();
    private final native void wait0(long millis) throws InterruptedException;

    public boolean equals(Object other) { return this == other; }
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    protected void finalize() throws Throwable {}

    public final void wait() throws InterruptedException { wait(0L); }

    public final void wait(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        wait0(millis);
    }

    public final void wait(long millis, int nanos) throws InterruptedException {
        wait(Thread.roundUpToMillis(millis, nanos));
    }
}
