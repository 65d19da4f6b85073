package classfiles;

import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.ALOAD_0;
import static classfiles.Opcodes.ALOAD_1;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.INVOKEINTERFACE;
import static classfiles.Opcodes.INVOKESTATIC;
import static classfiles.Opcodes.INVOKEVIRTUAL;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.RETURN;

import java.util.concurrent.atomic.AtomicInteger;

/** The superclass of a written class that comes in versions, each of which returns its label. */
public abstract class Subject {
    /** The name of the written class, unless a case needs several. */
    public static final String NAME = "lab/Versioned";

    private static final String SELF = "classfiles/Subject";
    private static final String GIVES_TEXT = "()Ljava/lang/String;";
    private static final String RUNS = "(Ljava/lang/Runnable;)Ljava/lang/String;";
    private static final AtomicInteger INITIALIZATIONS = new AtomicInteger();

    protected Subject() {}

    public abstract String label();

    /** The same in every version: returns what a static method of the class gives. */
    public abstract String staticLabel();

    /** Runs the action, then returns the label. */
    public abstract String changing(Runnable action);

    /** The same in every version but for pool indices: returns what {@link #changing} gives. */
    public abstract String steady(Runnable action);

    /** Called by the written class's initializer. */
    protected static void countInitialization() {
        INITIALIZATIONS.incrementAndGet();
    }

    public static int initializations() {
        return INITIALIZATIONS.get();
    }

    public static Subject instanceOf(Class<?> type) throws ReflectiveOperationException {
        return (Subject) type.getConstructor().newInstance();
    }

    /** An instance of a fresh class, in a loader of its own. */
    public static Subject load(String label) throws ReflectiveOperationException {
        return instanceOf(new Loader().define(version(label)));
    }

    public static ClassFile version(String label) {
        return version(NAME, label);
    }

    /** A longer label moves every entry of the constant pool. */
    public static ClassFile version(String name, String label) {
        ClassFile file = new ClassFile(name);
        Pool pool = file.pool;
        for (int i = 0; i < label.length(); i++) {
            pool.number(i);
        }
        file.superName = SELF;
        file.interfaces.add("java/lang/Cloneable");
        file.addField(PUBLIC | STATIC, "shared", "J");
        file.addField(PUBLIC, "own", "J");
        file.addConstructor();
        file.addMethod(STATIC, "<clinit>", "()V").code(0, 0,
                new Bytes().op(INVOKESTATIC, pool.method(SELF, "countInitialization", "()V")).u1(RETURN));

        Bytes returnLabel = new Bytes().op(LDC_W, pool.string(label)).u1(ARETURN);
        file.addMethod(PUBLIC, "label", GIVES_TEXT).code(1, 1, returnLabel);
        file.addMethod(PRIVATE | STATIC, "hidden", GIVES_TEXT).code(1, 0, returnLabel);
        file.addMethod(PUBLIC, "staticLabel", GIVES_TEXT).code(1, 1,
                new Bytes().op(INVOKESTATIC, pool.method(name, "hidden", GIVES_TEXT)).u1(ARETURN));
        file.addMethod(PUBLIC, "changing", RUNS).code(1, 2, new Bytes().u1(ALOAD_1)
                .op(INVOKEINTERFACE, pool.interfaceMethod("java/lang/Runnable", "run", "()V")).u1(1, 0)
                .add(returnLabel));
        file.addMethod(PUBLIC, "steady", RUNS).code(2, 2, new Bytes().u1(ALOAD_0, ALOAD_1)
                .op(INVOKEVIRTUAL, pool.method(name, "changing", RUNS)).u1(ARETURN));
        // No version calls this one, so its removal is a flaw of its own.
        file.addMethod(PUBLIC, "spare", "()V").code(0, 1, new Bytes().u1(RETURN));
        return file;
    }
}
