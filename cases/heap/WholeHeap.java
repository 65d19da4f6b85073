import gate.Gate;

/** The heap of any running VM has objects and references of nearly every kind, so there is nothing to set up. */
public class WholeHeap {
    /** Gives a walk a superclass and an interface to report, whatever the class library is like. */
    private static class Base {}

    private static final class Derived extends Base implements Cloneable {}

    private static final Object[] KEPT = {new Derived(), "text", new long[1]};

    public static void main(String[] args) {
        Gate.run(() -> walk(KEPT));
    }

    private static native void walk(Object[] kept);
}
