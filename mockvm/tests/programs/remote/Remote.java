package remote;

/** A superclass in another package than its heirs, for Dispatch. */
public class Remote {
    public Remote() {}

    String hidden() { return "Remote.hidden"; }
    protected String shared() { return "Remote.shared"; }
    public String callBoth() { return hidden() + " " + shared(); }

    /** Overrides from inside the package, and so lets any heir override through it. */
    public static class Opened extends Remote {
        public Opened() {}

        public String hidden() { return "Opened.hidden"; }
    }
}
