import gate.Gate;

public class SystemProperties {
    public static void main(String[] args) {
        Gate.run(() -> Gate.scope("live", () -> check(System.getProperty("gate.settable"))));
    }

    private static native void check(String seenByJava);
}
