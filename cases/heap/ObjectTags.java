import gate.Gate;
import gate.Kind;
import gate.Named;

public class ObjectTags {
    private static native void check(Object first, Object second, Object third);
    private static native void checkErrors(Object object);

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.onThread(kind, () -> check(new Named("first"), new Named("second"), new Named("third")));
            }
            Gate.scope("errors", () -> checkErrors(new Object()));
        });
    }
}
