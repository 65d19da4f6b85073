/** Method selection and field resolution across classes, interfaces and packages. */
public class Dispatch {
    interface Top {
        default String name() { return "Top" + suffix(); }
        private String suffix() { return "!"; }
        static String helper() { return "static"; }
    }

    interface Left extends Top { default String name() { return "Left>" + Top.super.name(); } }
    interface Right extends Top {}
    interface Again extends Left { String name(); }
    static class Diamond implements Right, Left {}
    static class Concrete { public String name() { return "Concrete"; } }
    static class ClassWins extends Concrete implements Left {}
    abstract static class Partial implements Again {}
    static class Whole extends Partial { public String name() { return "Whole"; } }

    static class Base {
        String field = "Base.field";

        private String secret() { return "Base.secret"; }
        Object covariant() { return "Base"; }
    }

    static class Middle extends Base {}

    static class Derived extends Middle implements Comparable<Derived>, Cloneable {
        String field = "Derived.field";

        String secret() { return "Derived.secret"; }
        String covariant() { return "Derived>" + super.covariant(); }
        public int compareTo(Derived other) { return 7; }
        Derived copy() throws CloneNotSupportedException { return (Derived) clone(); }
    }

    static class Outsider extends remote.Remote {
        String hidden() { return "Outsider.hidden"; }
        protected String shared() { return "Outsider.shared"; }
    }

    static class Invited extends remote.Remote.Opened {
        public String hidden() { return "Invited.hidden"; }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        for (Top top : new Top[] {new Right() {}, new Diamond(), new ClassWins(), new Whole()}) {
            Show.line("interface call", top.name(), top.equals(top), top instanceof Left, top instanceof Right);
        }
        Partial partial = new Whole();
        Show.line("class call", new Diamond().name(), partial.name(), Top.helper());
        Derived derived = new Derived();
        Base base = derived;
        Show.line("hiding", base.field, derived.field, ((Middle) derived).field, base.secret(), derived.secret());
        Show.line("bridges", base.covariant(), ((Comparable) derived).compareTo(derived));
        Show.thrown("bridge cast", () -> ((Comparable) derived).compareTo("text"));
        Show.line("clone", derived.copy() != derived, derived.copy().field == derived.field);
        Show.line("package-private", new Outsider().callBoth(), new Outsider().hidden(), new Invited().callBoth());
    }
}
