import gate.Gate;

/** Tagged objects are collected, and the VM ends at once. */
public class LastFrees {
    public static void main(String[] args) {
        Gate.run(() -> Gate.scope("collection", LastFrees::collectTaggedObjects));
        if (args[0].equals("exit")) {
            System.exit(0);
        }
    }

    private static native void collectTaggedObjects();
}
