import gate.Gate;

public class ManyTags {
    public static void main(String[] args) {
        Gate.run(() -> Gate.scope("many", ManyTags::check));
    }

    private static native void check();
}
