package classfiles;

import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.ACONST_NULL;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.DRETURN;
import static classfiles.Opcodes.FRETURN;
import static classfiles.Opcodes.GETSTATIC;
import static classfiles.Opcodes.IADD;
import static classfiles.Opcodes.ICONST_1;
import static classfiles.Opcodes.IFNE;
import static classfiles.Opcodes.IRETURN;
import static classfiles.Opcodes.LDC;
import static classfiles.Opcodes.LDC2_W;
import static classfiles.Opcodes.LRETURN;
import static classfiles.Opcodes.POP;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes classes with what the format has and javac does not emit for the suite. Each of their static methods
 * without parameters gives a value, or throws because its constant cannot be resolved.
 */
public final class RareConstructs {
    public static final String NAME = "lab/Rare";

    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String CLASS = "Ljava/lang/Class;";

    private final ClassFile file = new ClassFile(NAME);
    private final Pool pool = file.pool;
    private final Bytes bootstraps = new Bytes();
    private int bootstrapCount;

    private RareConstructs() {
        file.major = ClassFile.majorOf(17);
    }

    /** One class with every kind of constant, and with the attributes that javac leaves out. */
    public static byte[] ofEveryKind() {
        return write(writer -> {
            writer.addPlainConstants();
            writer.addHandles();
            writer.addDynamicConstants();
            writer.addFramesAtTheEdge();
            writer.addAttributes();
        });
    }

    /** Small classes, by a name for each, that have one oddity, mostly a constant. */
    public static Map<String, byte[]> withOneOddity() {
        Map<String, byte[]> all = new LinkedHashMap<>();
        all.put("missing-class", write(it -> it.addLoader("load", OBJECT, it.pool.type("lab/Missing"))));
        all.put("missing-type", write(it -> it.addLoader("load", OBJECT, it.pool.methodType("()Llab/Missing;"))));
        all.put("missing-method", write(it -> it.addLoader("load", OBJECT,
                it.pool.staticHandle(it.pool.method(NAME, "missing", "()V")))));
        all.put("failing-dynamic", write(it -> it.addLoader("load", "I",
                it.pool.dynamic(it.readerOfStatics("java/lang/Long"), "MISSING", "I"))));
        // The two zeros are equal as numbers but not as constants, and with NaN it is the other way round.
        all.put("float-zeros", write(it -> {
            it.addLoader("negative", "F", it.pool.number(-0.0f));
            it.addLoader("positive", "F", it.pool.number(0.0f));
        }));
        all.put("double-zeros", write(it -> {
            it.addLoader("negative", "D", it.pool.number(-0.0));
            it.addLoader("positive", "D", it.pool.number(0.0));
        }));
        all.put("not-a-number", write(it -> {
            it.addLoader("narrow", "F", it.pool.number(Float.NaN));
            it.addLoader("wide", "D", it.pool.number(Double.NaN));
        }));
        // The oldest version has no stack maps, and a minor number.
        all.put("oldest-version", write(it -> {
            it.file.major = 45;
            it.file.minor = 3;
            Bytes code = new Bytes().u1(ICONST_1).op(IFNE, 6).u1(LDC, it.pool.number(1001), IRETURN)
                    .u1(LDC, it.pool.number(1002), IRETURN);
            it.file.addMethod(PUBLIC | STATIC, "branch", "()I").code(1, 0, code);
        }));
        return all;
    }

    private static byte[] write(Consumer<RareConstructs> content) {
        RareConstructs writer = new RareConstructs();
        content.accept(writer);
        if (writer.bootstrapCount > 0) {
            writer.file.attributes.add("BootstrapMethods", new Bytes().u2(writer.bootstrapCount).add(writer.bootstraps));
        }
        return writer.file.bytes();
    }

    private void addPlainConstants() {
        addLoader("sameBitsAsInt", "F", pool.number(Float.MIN_VALUE));
        addLoader("sameBitsAsFloat", "I", pool.number(1));
        addLoader("sameBitsAsLong", "D", pool.number(Double.MIN_VALUE));
        addLoader("sameBitsAsDouble", "J", pool.number(1L));
        addLoader("highHalfOnly", "J", pool.number(1L << 32 | 1));
        addLoader("empty", OBJECT, pool.string(""));
        addLoader("array", OBJECT, pool.type("[[J"));
        addLoader("methodType", OBJECT, pool.methodType("(IJ[D)V"));
    }

    /** One of each kind, in the order of their numbers. */
    private void addHandles() {
        file.addField(0, "own", "I");
        file.addField(STATIC, "shared", "I");
        int own = pool.field(NAME, "own", "I");
        int shared = pool.field(NAME, "shared", "I");
        int hash = pool.method("java/lang/Object", "hashCode", "()I");
        int[] members = {own, shared, own, shared, hash, pool.interfaceMethod("java/util/List", "of", "()Ljava/util/List;"),
            hash, pool.method("java/lang/Object", "<init>", "()V"), pool.interfaceMethod("java/lang/Runnable", "run", "()V")};
        for (int kind = 1; kind <= members.length; kind++) {
            addLoader("handle" + kind, OBJECT, pool.handle(kind, members[kind - 1]));
        }
    }

    private void addDynamicConstants() {
        addLoader("dynamicNull", OBJECT, pool.dynamic(bootstrap("nullConstant", "", OBJECT), "_", OBJECT));
        int ofLong = readerOfStatics("java/lang/Long");
        int ofInteger = readerOfStatics("java/lang/Integer");
        addLoader("dynamicLong", "J", pool.dynamic(ofLong, "MAX_VALUE", "J"));
        // These two differ only in an argument of the bootstrap method.
        int size = pool.dynamic(ofLong, "SIZE", "I");
        addLoader("dynamicInt", "I", size);
        addLoader("dynamicTwin", "I", pool.dynamic(ofInteger, "SIZE", "I"));
        addLoader("dynamicNested", "D", pool.dynamic(bootstrap("explicitCast", OBJECT, OBJECT, size), "_", "D"));
    }

    /** A bootstrap method that gives the static field of the class that has the constant's name. */
    private int readerOfStatics(String owner) {
        return bootstrap("getStaticFinal", CLASS, OBJECT, pool.type(owner));
    }

    private int bootstrap(String name, String moreParameters, String result, int... arguments) {
        String descriptor = String.join("", "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;", CLASS,
                moreParameters, ")", result);
        int method = pool.staticHandle(pool.method("java/lang/invoke/ConstantBootstraps", name, descriptor));
        bootstraps.u2(method, arguments.length).u2(arguments);
        return bootstrapCount++;
    }

    /** A short frame of a stack map reaches 63 bytes, so one more byte in an ldc before it needs a long one. */
    private void addFramesAtTheEdge() {
        for (int target = 62; target <= 63; target++) {
            Bytes empty = new Bytes().u1(ICONST_1).op(IFNE, target - 1).u1(LDC, pool.number(1000 + target), POP)
                    .padTo(target).u1(LDC, pool.number(2000 + target), IRETURN);
            file.addMethod(PUBLIC | STATIC, "emptyFrameAt" + target, "()I").code(1, 0, empty)
                    .add("StackMapTable", new Bytes().u2(1).u1(target));
            Bytes withInt = new Bytes().u1(ICONST_1, ICONST_1).op(IFNE, target - 2).u1(LDC, pool.number(3000 + target), POP)
                    .padTo(target).u1(LDC, pool.number(4000 + target), IADD, IRETURN);
            file.addMethod(PUBLIC | STATIC, "frameWithIntAt" + target, "()I").code(2, 0, withInt)
                    .add("StackMapTable", new Bytes().u2(1).u1(64 + target, 1));
        }
    }

    private void addAttributes() {
        file.attributes.add("SourceDebugExtension", new Bytes().utf8("SMAP\nRare.lab\nLab\n*E\n"))
                .add("Unheard", new Bytes().u1(1, 2, 3));
        file.addField(STATIC | FINAL, "constant", "J").attributes.add("Synthetic", new Bytes())
                .add("ConstantValue", new Bytes().u2(pool.number(Long.MIN_VALUE)));
        file.addMethod(PUBLIC | STATIC, "constant", "()J")
                .code(2, 0, new Bytes().op(GETSTATIC, pool.field(NAME, "constant", "J")).u1(LRETURN));
        ClassFile.Member method = file.addMethod(STATIC, "described", "(IJ)" + OBJECT);
        method.attributes.add("Synthetic", new Bytes())
                .add("MethodParameters", new Bytes().u1(2).u2(pool.utf8("named"), FINAL, 0, ClassFile.SYNTHETIC));
        // A method may have several tables, and their entries may come in any order.
        method.code(1, 3, new Bytes().u1(LDC, pool.string("dropped"), POP, ACONST_NULL, ARETURN))
                .lines(3, 65535, 0, 7).lines(2, 7, 2, 1);
    }

    private void addLoader(String name, String type, int constant) {
        boolean isWide = type.equals("J") || type.equals("D");
        Bytes load = isWide ? new Bytes().op(LDC2_W, constant) : new Bytes().u1(LDC, constant);
        if (!isWide && constant > 0xff) {
            throw new IllegalStateException("ldc cannot reach the constant of " + name);
        }
        int[] returns = {IRETURN, LRETURN, FRETURN, DRETURN, ARETURN};
        file.addMethod(PUBLIC | STATIC, name, "()" + type).code(2, 0, load.u1(returns["IJFDL".indexOf(type.charAt(0))]));
    }
}
