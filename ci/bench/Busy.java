/** Usage: Busy WAY CALLS. Has the agent busy.c make that many calls. */
public class Busy {
    static int rounds;

    static void work() {
        rounds++;
    }

    public static void main(String[] args) {
        int calls = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "events" -> {
                trace(Thread.currentThread());
                while (rounds < calls / 5) {
                    work();
                }
            }
            case "jvmti" -> ask(calls);
            case "monitors" -> lock(calls);
            case "jni" -> useJni(calls);
            case "natives" -> {
                for (int i = 0; i < calls; i++) {
                    hash(args);
                }
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static native void trace(Thread thread);

    private static native void ask(int calls);

    private static native void lock(int calls);

    private static native void useJni(int calls);

    private static native int hash(Object object);
}
