import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Kind;
import gate.Threads;

public class ErrorLeftovers {
    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("classes", () -> checkClasses(new Loader().define(new ClassFile("lab/Unlinked")), int[].class));
            Gate.scope("general", ErrorLeftovers::checkGeneral);
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.scope(kind.id, () -> {
                    Thread ended = kind.newThread("ended", () -> {});
                    ended.start();
                    Threads.join(ended);
                    checkThread(ended);
                });
            }
        });
    }

    private static native void checkClasses(Class<?> unlinked, Class<?> array);

    private static native void checkGeneral();

    private static native void checkThread(Thread ended);
}
