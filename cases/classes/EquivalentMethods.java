import static classfiles.Opcodes.ACONST_NULL;
import static classfiles.Opcodes.ALOAD_1;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.BIPUSH;
import static classfiles.Opcodes.CHECKCAST;
import static classfiles.Opcodes.GETSTATIC;
import static classfiles.Opcodes.ICONST_0;
import static classfiles.Opcodes.ICONST_1;
import static classfiles.Opcodes.INVOKEDYNAMIC;
import static classfiles.Opcodes.INVOKEINTERFACE;
import static classfiles.Opcodes.INVOKESTATIC;
import static classfiles.Opcodes.LDC;
import static classfiles.Opcodes.LDC2_W;
import static classfiles.Opcodes.POP;
import static classfiles.Opcodes.POP2;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Pool;
import classfiles.Replacer;
import classfiles.Subject;
import gate.Gate;
import java.util.LinkedHashMap;
import java.util.Map;

/** Redefines a running method with code that has its constants elsewhere, or differs in one thing. */
public class EquivalentMethods {
    /** The first instructions of the method, in one of two forms. */
    private interface Opening {
        Bytes write(ClassFile file, boolean other);
    }

    private static native void askAboutFrameOf(Class<?> type);

    public static void main(String[] args) {
        Gate.run(() -> openings().forEach((name, opening) -> {
            Replacer.REDEFINE.scope(name + "/moved", () -> redefine(opening, false));
            Replacer.REDEFINE.scope(name + "/changed", () -> redefine(opening, true));
        }));
    }

    private static Map<String, Opening> openings() {
        Map<String, Opening> all = new LinkedHashMap<>();
        all.put("opcode", (file, other) -> new Bytes().u1(other ? ICONST_1 : ICONST_0, POP));
        all.put("operand", (file, other) -> new Bytes().u1(BIPUSH, other ? 2 : 1, POP));
        all.put("int", (file, other) -> new Bytes().u1(LDC, file.pool.number(other ? 1 << 30 : 0), POP));
        all.put("float", (file, other) -> new Bytes().u1(LDC, file.pool.number(other ? 2.5f : 1.5f), POP));
        all.put("long", (file, other) -> new Bytes().op(LDC2_W, file.pool.number(other ? 1L << 40 : 0L)).u1(POP2));
        all.put("string", (file, other) -> new Bytes().u1(LDC, file.pool.string(other ? "b" : "a"), POP));
        all.put("class", (file, other) -> new Bytes().u1(ACONST_NULL)
                .op(CHECKCAST, file.pool.type(other ? "java/lang/Long" : "java/lang/String")).u1(POP));
        all.put("field", (file, other) -> new Bytes()
                .op(GETSTATIC, file.pool.field(other ? "java/lang/Long" : "java/lang/Integer", "TYPE", "Ljava/lang/Class;"))
                .u1(POP));
        all.put("method", (file, other) -> new Bytes().op(INVOKESTATIC, idleMethod(file.pool, other)));
        all.put("call-site", EquivalentMethods::methodReference);
        return all;
    }

    private static int idleMethod(Pool pool, boolean other) {
        return pool.method("EquivalentMethods", other ? "stay" : "rest", "()V");
    }

    public static void stay() {}

    public static void rest() {}

    /** The two forms differ only in an argument of the bootstrap method. */
    private static Bytes methodReference(ClassFile file, boolean other) {
        Pool pool = file.pool;
        int factory = pool.staticHandle(pool.method("java/lang/invoke/LambdaMetafactory", "metafactory",
                "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                        + "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)"
                        + "Ljava/lang/invoke/CallSite;"));
        int type = pool.methodType("()V");
        int target = pool.staticHandle(idleMethod(pool, other));
        file.attributes.add("BootstrapMethods", new Bytes().u2(1, factory, 3, type, target, type));
        return new Bytes().op(INVOKEDYNAMIC, pool.callSite(0, "run", "()Ljava/lang/Runnable;")).u1(0, 0, POP);
    }

    private static ClassFile version(Opening opening, boolean other, int padding) {
        ClassFile file = Subject.version("one");
        for (int i = 0; i < padding; i++) {
            file.pool.string("padding " + i);
        }
        file.method("changing").code(2, 2, opening.write(file, other).u1(ALOAD_1)
                .op(INVOKEINTERFACE, file.pool.interfaceMethod("java/lang/Runnable", "run", "()V")).u1(1, 0)
                .u1(LDC, file.pool.string("returned"), ARETURN));
        return file;
    }

    private static void redefine(Opening opening, boolean changed) throws ReflectiveOperationException {
        Class<?> type = new Loader().define(version(opening, false, 0));
        Gate.observe("result", Subject.instanceOf(type).changing(() -> {
            Replacer.REDEFINE.apply("call", type, version(opening, changed, 3));
            askAboutFrameOf(type);
        }));
    }
}
