import gate.Gate;

public class Capabilities {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("live", Capabilities::live);
            Gate.scope("use", Capabilities::use);
        });
    }

    private static native void live();

    private static native void use();
}
