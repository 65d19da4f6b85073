import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.INVOKESTATIC;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.RETURN;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Kind;
import gate.Threads;
import java.lang.reflect.Array;

public class ClassEvents {
    private static native void listen(boolean on, Thread thread);

    /** Prints what was recorded of these classes, and forgets everything. */
    private static native void report(Class<?>... classes);

    /** Prints what the class looked like in its ClassPrepare event and in its initializer. */
    private static native void reportDetails();

    /** Called by the initializer of each written class. */
    public static native void initializing(Class<?> type);

    public static void main(String[] args) {
        Gate.run(() -> {
            scope("single", ClassEvents::loadSingle);
            scope("hierarchy", ClassEvents::loadHierarchy);
            scope("second-use", ClassEvents::useAgain);
            scope("delegated", ClassEvents::delegate);
            scope("arrays", ClassEvents::makeArrays);
            scope("hidden", ClassEvents::makeLambda);
            scope("disabled", ClassEvents::loadUnheard);
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                scope(kind.id + "/all-threads", () -> loadOnThreads(kind, false));
                scope(kind.id + "/one-thread", () -> loadOnThreads(kind, true));
            }
        });
    }

    private static void scope(String name, Gate.Body body) {
        Gate.scope(name, () -> {
            try {
                body.run();
            } finally {
                listen(false, null);
            }
        });
    }

    private static ClassFile written(String name, String superName) {
        ClassFile file = new ClassFile("lab/" + name);
        file.superName = superName;
        file.interfaces.add("java/lang/Cloneable");
        file.addField(PUBLIC, "first", "I");
        file.addField(STATIC, "second", "J");
        file.addField(PUBLIC, "third", "I");
        file.addConstructor();
        file.addMethod(STATIC, "<clinit>", "()V").code(1, 0, new Bytes().op(LDC_W, file.pool.type(file.name))
                .op(INVOKESTATIC, file.pool.method("ClassEvents", "initializing", "(Ljava/lang/Class;)V"))
                .u1(RETURN));
        return file;
    }

    private static Class<?> load(String name) {
        try {
            return new Loader().initialize(written(name, "java/lang/Object"));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void loadSingle() {
        listen(true, null);
        report(load("Single"));
        reportDetails();
    }

    private static void loadHierarchy() throws Exception {
        Loader loader = new Loader().offer(written("Top", "java/lang/Object")).offer(written("Middle", "lab/Top"));
        listen(true, null);
        Class<?> bottom = loader.initialize(written("Bottom", "lab/Middle"));
        report(bottom, bottom.getSuperclass(), bottom.getSuperclass().getSuperclass());
    }

    private static void useAgain() throws Exception {
        Class<?> type = load("Known");
        listen(true, null);
        Loader.initialize(type).getConstructor().newInstance();
        report(type);
    }

    private static void delegate() throws Exception {
        Loader child = new Loader(new Loader().offer(written("Shared", "java/lang/Object")));
        listen(true, null);
        report(Class.forName("lab.Shared", true, child));
    }

    private static void makeArrays() {
        Class<?> element = load("Element");
        listen(true, null);
        Class<?> matrix = Array.newInstance(element, 0, 0).getClass();
        report(matrix, matrix.getComponentType(), new short[0][][][][][].getClass());
    }

    private static void makeLambda() {
        listen(true, null);
        Runnable lambda = () -> {};
        lambda.run();
        report(lambda.getClass());
    }

    private static void loadUnheard() {
        listen(true, null);
        listen(false, null);
        report(load("Unheard"));
    }

    private static void loadOnThreads(Kind kind, boolean targetOnly) {
        Class<?>[] loaded = new Class<?>[2];
        Thread target = kind.newThread("target", () -> {
            listen(true, targetOnly ? Thread.currentThread() : null);
            loaded[0] = load("Near");
            Thread other = Threads.platform("other", () -> loaded[1] = load("Far"));
            other.start();
            Threads.join(other);
        });
        target.start();
        Threads.join(target);
        report(loaded);
    }
}
