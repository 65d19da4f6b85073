import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.BRIDGE;
import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.INTERFACE;
import static classfiles.ClassFile.NATIVE;
import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PROTECTED;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.ClassFile.SUPER;
import static classfiles.ClassFile.SYNCHRONIZED;
import static classfiles.ClassFile.SYNTHETIC;
import static classfiles.ClassFile.VARARGS;
import static classfiles.Opcodes.IRETURN;
import static classfiles.Opcodes.NOP;
import static classfiles.Opcodes.RETURN;
import static classfiles.Opcodes.SIPUSH;

import classfiles.Attributes.Variable;
import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;

public class MethodQueries {
    private static final int LONGEST_CODE = 65535;

    private static native void describe(Class<?> type, String name);

    private static native void readTables(Class<?> type, String name);

    private static native void askIfSynthetic(Class<?> type, String name);

    /** Takes the method's ID from JNI. */
    private static native void findDeclaringClass(Class<?> type, String name);

    private static native void listInOrder(Class<?> type);

    private static native void callThroughListedId(Class<?> type);

    private static native void makeBadCalls(Class<?> type);

    public static void main(String[] args) {
        Gate.run(() -> {
            Loader loader = new Loader().offer(contract());
            Class<?> base = loader.initialize(base());
            Class<?> heir = loader.initialize(heir());
            for (String name : new String[] {"tabled", "bare", "longest", "bridge", "foreign", "promised"}) {
                Gate.scope(name, () -> describe(base, name));
            }
            Gate.scope("constructor", () -> describe(base, "<init>"));
            Gate.scope("initializer", () -> describe(base, "<clinit>"));
            Gate.scope("unicode", () -> describe(base, "\u00e9\ud835\udc00"));
            Gate.scope("no-tables", () -> readTables(heir, "zulu"));
            Gate.scope("synthetic-attribute", () -> askIfSynthetic(base, "marked"));
            for (String name : new String[] {"marked", "promised", "fallback"}) {
                Gate.scope("heir/" + name, () -> findDeclaringClass(heir, name));
            }
            Gate.scope("order", () -> listInOrder(heir));
            Gate.scope("listed", () -> callThroughListedId(base));
            Gate.scope("bad", () -> makeBadCalls(base));
        });
    }

    private static ClassFile contract() {
        ClassFile file = new ClassFile("lab/Contract");
        file.flags = PUBLIC | INTERFACE | ABSTRACT;
        file.addMethod(PUBLIC, "fallback", "()V").code(0, 1, idle(1));
        return file;
    }

    private static ClassFile base() {
        ClassFile file = new ClassFile("lab/Base");
        file.flags = PUBLIC | ABSTRACT | SUPER;
        file.interfaces.add("lab/Contract");
        file.addConstructor();
        file.addMethod(STATIC, "<clinit>", "()V").code(0, 0, idle(2));

        ClassFile.Member tabled = file.addMethod(PROTECTED | FINAL | SYNCHRONIZED, "tabled", "(JLjava/util/List;D[J)V");
        tabled.attributes.text("Signature", "<T:Ljava/lang/Object;>(JLjava/util/List<TT;>;D[J)V");
        // Two line tables, with a line that is left and entered again, and values past 8 and 15 bits.
        tabled.code(0, 300, idle(400))
                .lines(0, 10, 5, 65535, 7, 9)
                .lines(300, 10)
                .variables("LocalVariableTable",
                        new Variable(0, 400, "this", "Llab/Base;", 0),
                        new Variable(0, 400, "wide", "J", 1),
                        new Variable(0, 400, "list", "Ljava/util/List;", 3),
                        new Variable(5, 2, "early", "Ljava/util/Set;", 299),
                        new Variable(300, 100, "late", "Ljava/util/Set;", 299))
                .variables("LocalVariableTypeTable",
                        new Variable(300, 100, "late", "Ljava/util/Set<*>;", 299),
                        new Variable(0, 400, "list", "Ljava/util/List<TT;>;", 3));

        file.addMethod(PRIVATE | STATIC, "bare", "()I").code(1, 0, new Bytes().op(SIPUSH, 12345).u1(IRETURN));
        file.addMethod(STATIC | VARARGS, "longest", "([D)V").code(0, 40000, idle(LONGEST_CODE))
                .lines(0, 1, LONGEST_CODE - 1, 2)
                .variables("LocalVariableTable", new Variable(33000, 32535, "far", "I", 39999));
        file.addMethod(PUBLIC | BRIDGE | SYNTHETIC, "bridge", "(ZBCSF)V").code(0, 6, idle(1));
        file.addMethod(PUBLIC | NATIVE, "foreign", "(I)V");
        file.addMethod(PUBLIC | ABSTRACT, "promised", "()V");
        file.addMethod(STATIC, "\u00e9\ud835\udc00", "(Llab/\u20ac;)V").code(0, 1, idle(1));

        ClassFile.Member marked = file.addMethod(PUBLIC, "marked", "()V");
        marked.attributes.add("Synthetic", new Bytes());
        marked.code(0, 1, idle(1));
        return file;
    }

    private static ClassFile heir() {
        ClassFile file = new ClassFile("lab/Heir");
        file.superName = "lab/Base";
        for (String name : new String[] {"zulu", "promised", "alpha", "notify2", "run", "mike"}) {
            file.addMethod(PUBLIC, name, "()V").code(0, 1, idle(1));
        }
        file.addConstructor();
        return file;
    }

    private static Bytes idle(int length) {
        Bytes code = new Bytes();
        for (int i = 1; i < length; i++) {
            code.u1(NOP);
        }
        return code.u1(RETURN);
    }
}
