package verified.elsewhere;

/** A superclass in another package, whose protected members its heirs may use only on themselves. */
public class Base {
    protected int guarded;
    protected Base next;
    public int open;

    public Base() {}

    protected Base(int guarded) { this.guarded = guarded; }

    public Base(Object first, long second) {}

    protected Base guardedCall() { return this; }

    public Base openCall() { return this; }
}
