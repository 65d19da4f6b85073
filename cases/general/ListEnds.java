import gate.Gate;
import gate.Kind;
import gate.Threads;

public class ListEnds {
    /** It has no method, field or interface. */
    private interface Bare {}

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("empty", () -> {
                Class.forName(Bare.class.getName());
                checkEmpty(Bare.class, new ThreadGroup("bare"));
            });
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.onThread(kind, () -> checkOwnThread(Threads.platform("unstarted", () -> {})));
            }
        });
    }

    private static native void checkEmpty(Class<?> bare, ThreadGroup group);

    private static native void checkOwnThread(Thread unstarted);
}
