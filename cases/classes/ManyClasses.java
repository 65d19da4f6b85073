import classfiles.Loader;
import classfiles.Replacer;
import classfiles.Subject;
import gate.Gate;

/** The classes are named after their numbers. */
public class ManyClasses {
    /** With characters of two, three and six bytes in modified UTF-8. The agent has the same. */
    private static final String PREFIX = "lab/\u00e9\u4e2d\ud835\udcd0";

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("loading", () -> {
                if (watch()) {
                    load();
                    checkEvents();
                }
            });
            for (Replacer replacer : Replacer.values()) {
                replacer.scope("all-at-once", () -> replace(replacer, load()));
            }
        });
    }

    private static Subject[] load() throws ReflectiveOperationException {
        Loader loader = new Loader();
        Subject[] subjects = new Subject[Gate.MANY];
        for (int i = 0; i < Gate.MANY; i++) {
            subjects[i] = Subject.instanceOf(loader.define(Subject.version(PREFIX + i, "old")));
        }
        return subjects;
    }

    private static void replace(Replacer replacer, Subject[] subjects) {
        Class<?>[] classes = new Class<?>[Gate.MANY];
        byte[][] files = new byte[Gate.MANY][];
        for (int i = 0; i < Gate.MANY; i++) {
            classes[i] = subjects[i].getClass();
            files[i] = Subject.version(PREFIX + i, "new" + i).bytes();
        }
        if (replacer.attempt("call", classes, files)) {
            int changed = 0;
            for (int i = 0; i < Gate.MANY; i++) {
                changed += subjects[i].label().equals("new" + i) ? 1 : 0;
            }
            Gate.observe("effect", changed + " run their new code");
        }
    }

    private static native boolean watch();

    private static native void checkEvents();
}
