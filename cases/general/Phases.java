import gate.Gate;

public class Phases {
    public static void main(String[] args) {
        Gate.run(() -> {
            reached("main");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> reached("hook")));
        });
        if (args.length > 0) {
            System.exit(0);
        }
    }

    private static native void reached(String what);
}
