package comparison;

/** A call of one member of the library. library_comparison/encoding.py writes a subclass for each member. */
public abstract class Call {
    public Call() {}

    public abstract Object make(Object[] operands) throws Throwable;
}
