import static classfiles.ClassFile.PUBLIC;
import static classfiles.Opcodes.IRETURN;
import static classfiles.Opcodes.SIPUSH;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Replacer;
import gate.Gate;
import java.util.function.IntSupplier;

/** The classes are named after their numbers. */
public class ManyClasses {
    /** With characters of two, three and six bytes in modified UTF-8. The agent has the same. */
    private static final String PREFIX = "lab/\u00e9\u4e2d\ud835\udcd0";

    private static final IntSupplier[] INSTANCES = new IntSupplier[Gate.MANY];

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("loading", () -> {
                if (watch()) {
                    load();
                    checkEvents();
                }
            });
            for (Replacer replacer : Replacer.values()) {
                replacer.scope("all-at-once", () -> replace(replacer, (replacer.ordinal() + 1) * Gate.MANY));
            }
        });
    }

    private static ClassFile version(int number, int answer) {
        ClassFile file = new ClassFile(PREFIX.concat(Integer.toString(number)));
        file.interfaces.add("java/util/function/IntSupplier");
        file.addConstructor();
        file.addMethod(PUBLIC, "getAsInt", "()I").code(1, 1, new Bytes().op(SIPUSH, answer).u1(IRETURN));
        return file;
    }

    private static void load() throws ReflectiveOperationException {
        Loader loader = new Loader();
        for (int i = 0; i < Gate.MANY; i++) {
            INSTANCES[i] = (IntSupplier) loader.define(version(i, i)).getConstructor().newInstance();
        }
    }

    private static void replace(Replacer replacer, int firstAnswer) throws ReflectiveOperationException {
        if (INSTANCES[Gate.MANY - 1] == null) {
            load(); // The first scope was skipped.
        }
        Class<?>[] classes = new Class<?>[Gate.MANY];
        byte[][] files = new byte[Gate.MANY][];
        for (int i = 0; i < Gate.MANY; i++) {
            classes[i] = INSTANCES[i].getClass();
            files[i] = version(i, firstAnswer + i).bytes();
        }
        if (replacer.attempt("call", classes, files)) {
            int changed = 0;
            for (int i = 0; i < Gate.MANY; i++) {
                changed += INSTANCES[i].getAsInt() == firstAnswer + i ? 1 : 0;
            }
            Gate.observe("effect", changed + " run their new code");
        }
    }

    private static native boolean watch();

    private static native void checkEvents();
}
