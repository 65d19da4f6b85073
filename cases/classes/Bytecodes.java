import static classfiles.ClassFile.NATIVE;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.ALOAD_0;
import static classfiles.Opcodes.ANEWARRAY;
import static classfiles.Opcodes.BIPUSH;
import static classfiles.Opcodes.CHECKCAST;
import static classfiles.Opcodes.DUP;
import static classfiles.Opcodes.GETFIELD;
import static classfiles.Opcodes.GETSTATIC;
import static classfiles.Opcodes.ICONST_0;
import static classfiles.Opcodes.ICONST_1;
import static classfiles.Opcodes.IINC;
import static classfiles.Opcodes.ILOAD;
import static classfiles.Opcodes.INSTANCEOF;
import static classfiles.Opcodes.INVOKEINTERFACE;
import static classfiles.Opcodes.INVOKESPECIAL;
import static classfiles.Opcodes.INVOKESTATIC;
import static classfiles.Opcodes.INVOKEVIRTUAL;
import static classfiles.Opcodes.ISTORE;
import static classfiles.Opcodes.LDC;
import static classfiles.Opcodes.LDC2_W;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.LOOKUPSWITCH;
import static classfiles.Opcodes.MULTIANEWARRAY;
import static classfiles.Opcodes.NEW;
import static classfiles.Opcodes.POP;
import static classfiles.Opcodes.POP2;
import static classfiles.Opcodes.PUTFIELD;
import static classfiles.Opcodes.PUTSTATIC;
import static classfiles.Opcodes.RETURN;
import static classfiles.Opcodes.TABLESWITCH;
import static classfiles.Opcodes.WIDE;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Pool;
import classfiles.Replacer;
import gate.Gate;

public class Bytecodes {
    private static final String NAME = "lab/Code";
    private static final String[] METHODS = {"constants", "fields", "calls", "types", "jumps"};

    /** Enough for a VM to rewrite instructions into faster forms. */
    private static final int RUNS = 50;

    private static native void checkPool(Class<?> type);

    /** Prints the instructions, with the constant that each index names. */
    private static native void disassemble(Class<?> type, String method);

    private static native void printBytes(Class<?> type, String method);

    private static native boolean setBreakpoints(Class<?> type, String method);

    private static native void makeBadCalls(Class<?> type, Class<?> array, Class<?> primitive, Object notAClass);

    /** Holds javac's code for a method reference: invokedynamic, and areturn. */
    private static final class Dynamic {
        static Runnable site() {
            return Thread::yield;
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Class<?> type = new Loader().initialize(written("old", 0));
            Gate.scope("fresh", () -> read(type));
            Gate.scope("run", () -> read(run(type)));
            Gate.scope("breakpoints", () -> {
                for (String method : METHODS) {
                    if (!setBreakpoints(type, method)) {
                        return;
                    }
                }
                read(run(type));
            });
            for (Replacer how : Replacer.values()) {
                how.scope("replaced", () -> {
                    Class<?> replaced = run(new Loader().define(written("old", 0)));
                    how.apply("call", replaced, written("new", 7));
                    read(run(replaced));
                });
            }
            Gate.scope("dynamic", () -> {
                Dynamic.site().run();
                checkPool(Dynamic.class);
                disassemble(Dynamic.class, "site");
            });
            Gate.scope("bad", () -> makeBadCalls(type, int[].class, int.class, "not a class"));
        });
    }

    private static void read(Class<?> type) {
        printBytes(type, "jumps");
        checkPool(type);
        for (String method : METHODS) {
            if (!method.equals("jumps")) {
                disassemble(type, method);
            }
        }
    }

    private static Class<?> run(Class<?> type) throws ReflectiveOperationException {
        Object instance = type.getConstructor().newInstance();
        for (int i = 0; i < RUNS; i++) {
            ((Runnable) instance).run();
        }
        return type;
    }

    /** The padding moves every entry of the pool. */
    private static ClassFile written(String text, int padding) {
        ClassFile file = new ClassFile(NAME);
        Pool pool = file.pool;
        for (long i = 0; i < padding; i++) {
            pool.number(i);
        }
        file.major = ClassFile.WITHOUT_STACK_MAPS;
        file.interfaces.add("java/lang/Runnable");
        file.addField(0, "own", "I");
        file.addField(STATIC, "shared", "J");
        file.addConstructor();
        file.addMethod(NATIVE, "foreign", "()V");
        file.addMethod(STATIC, "help", "()V").code(0, 0, new Bytes().u1(RETURN));
        Bytes[] bodies = {constants(pool, text), fields(pool), calls(pool), types(pool), jumps()};
        Bytes all = new Bytes();
        for (int i = 0; i < METHODS.length; i++) {
            file.addMethod(PUBLIC, METHODS[i], "()V").code(2, 300, bodies[i].u1(RETURN));
            all.u1(ALOAD_0).op(INVOKEVIRTUAL, pool.method(NAME, METHODS[i], "()V"));
        }
        file.addMethod(PUBLIC, "run", "()V").code(1, 1, all.u1(RETURN));
        return file;
    }

    private static Bytes constants(Pool pool, String text) {
        return new Bytes()
                .u1(LDC, pool.number(0x12345678), POP)
                .u1(LDC, pool.number(1.5f), POP)
                .u1(LDC, pool.string(text), POP)
                .op(LDC_W, pool.string("\u20ac\0")).u1(POP)
                .op(LDC_W, pool.type("[[I")).u1(POP)
                .op(LDC2_W, pool.number(0x1122334455667788L)).u1(POP2)
                .op(LDC2_W, pool.number(-2.5)).u1(POP2);
    }

    private static Bytes fields(Pool pool) {
        int own = pool.field(NAME, "own", "I");
        int shared = pool.field(NAME, "shared", "J");
        return new Bytes().u1(ALOAD_0, ALOAD_0).op(GETFIELD, own).op(PUTFIELD, own)
                .op(GETSTATIC, shared).op(PUTSTATIC, shared);
    }

    private static Bytes calls(Pool pool) {
        return new Bytes()
                .op(NEW, pool.type("java/lang/String")).u1(DUP)
                .op(INVOKESPECIAL, pool.method("java/lang/String", "<init>", "()V")).u1(DUP)
                .op(INVOKEVIRTUAL, pool.method("java/lang/String", "isEmpty", "()Z")).u1(POP)
                .op(INVOKEINTERFACE, pool.interfaceMethod("java/lang/CharSequence", "length", "()I")).u1(1, 0, POP)
                .op(INVOKESTATIC, pool.method(NAME, "help", "()V"));
    }

    private static Bytes types(Pool pool) {
        return new Bytes()
                .u1(ICONST_1).op(ANEWARRAY, pool.type(NAME))
                .op(CHECKCAST, pool.type("[Ljava/lang/Object;"))
                .op(INSTANCEOF, pool.type("java/lang/Cloneable"))
                .u1(ICONST_1).op(MULTIANEWARRAY, pool.type("[[J")).u1(2, POP);
    }

    /** Wide operands, and switches whose every branch leads to the next instruction. */
    private static Bytes jumps() {
        return new Bytes()
                .u1(BIPUSH, 0xca, WIDE, ISTORE).u2(299)
                .u1(WIDE, IINC).u2(299, -2)
                .u1(WIDE, ILOAD).u2(299)
                .u1(TABLESWITCH, 0, 0, 0).u4(20, 7, 7, 20)
                .u1(ICONST_0, LOOKUPSWITCH, 0, 0).u4(19, 1, -1, 19);
    }
}
