import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.ANNOTATION;
import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.INTERFACE;
import static classfiles.ClassFile.NATIVE;
import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.ClassFile.SUPER;
import static classfiles.ClassFile.SYNTHETIC;
import static classfiles.Opcodes.ACONST_NULL;
import static classfiles.Opcodes.ATHROW;
import static classfiles.Opcodes.RETURN;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Library;
import java.lang.reflect.Array;
import java.util.Arrays;

public class ClassQueries {
    private static final Loader LOADER = new Loader();

    private static final class Member {}

    /** The checks that any class can answer. */
    private static native void describe(Class<?> type, ClassLoader written);

    private static native void listMembers(Class<?> type);

    private static native void listIfUnprepared(Class<?> type);

    private static native void readAttributes(Class<?> type);

    private static native void readLongExtension(Class<?> type);

    private static native void describeHidden(Class<?> type, String signature);

    private static native void makeBadCalls(Class<?> type, Object notAClass);

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("full", () -> query(LOADER.initialize(full("lab/Full"))));
            Gate.scope("bare", () -> query(LOADER.initialize(bare("Bare"))));
            Gate.scope("heir", () -> query(LOADER.initialize(heir())));
            Gate.scope("interface", () -> query(LOADER.initialize(anInterface())));
            Gate.scope("annotation", () -> query(LOADER.initialize(annotation())));
            Gate.scope("unicode", () -> query(LOADER.initialize(unicode())));
            Gate.scope("int", () -> query(int.class));
            Gate.scope("void", () -> query(void.class));
            Gate.scope("int-array", () -> query(int[].class));
            Gate.scope("interface-matrix", () -> query(Runnable[][].class));
            Gate.scope("own-array", () -> query(Array.newInstance(LOADER.define(bare("Element")), 0).getClass()));
            Gate.scope("object", () -> describe(Object.class, LOADER));
            Gate.scope("member", () -> describe(new Member().getClass(), LOADER));
            Gate.scope("failed", () -> describe(failed(), LOADER));
            Gate.scope("unprepared", () -> listIfUnprepared(LOADER.define(full("lab/Unprepared"))));
            Gate.scope("long", () -> readLongExtension(LOADER.define(withLongExtension())));
            Gate.scope("hidden", ClassQueries::queryHidden);
            Gate.scope("bad", () -> makeBadCalls(LOADER.initialize(full("lab/Good")), "not a class"));
        });
    }

    private static void query(Class<?> type) {
        describe(type, LOADER);
        listMembers(type);
        readAttributes(type);
    }

    private static void queryHidden() {
        Runnable lambda = () -> {};
        if (Library.isHidden(lambda.getClass())) {
            describeHidden(lambda.getClass(), lambda.getClass().getName());
        } else {
            Gate.unsupported("the class of a lambda is not hidden");
        }
    }

    private static ClassFile full(String name) {
        ClassFile file = new ClassFile(name);
        file.interfaces.addAll(Arrays.asList("java/lang/Cloneable", "java/io/Serializable"));
        file.addField(PRIVATE, "zulu", "B");
        file.addField(STATIC, "alpha", "J");
        file.addField(PUBLIC, "mike", "Ljava/lang/Object;");
        file.addField(STATIC, "bravo", "Ljava/lang/String;");
        file.addField(0, "yankee", "D");
        file.addConstructor();
        file.addMethod(STATIC, "<clinit>", "()V").code(0, 0, new Bytes().u1(RETURN));
        file.addMethod(PRIVATE, "twice", "(I)V").code(0, 2, new Bytes().u1(RETURN));
        file.addMethod(PUBLIC | NATIVE, "twice", "(J)V");
        file.attributes.text("SourceFile", "Full source.lab")
                .text("Signature", "<T:Ljava/lang/Object;>Ljava/lang/Object;Ljava/lang/Cloneable;Ljava/io/Serializable;")
                .add("SourceDebugExtension", new Bytes().utf8("SMAP\nFull.lab\n*E\n"));
        return file;
    }

    private static ClassFile bare(String name) {
        ClassFile file = new ClassFile(name);
        file.flags = FINAL | SUPER;
        file.major = 45;
        file.minor = 3;
        return file;
    }

    /** Inherits members and interfaces, and leaves the method of its own interface to subclasses. */
    private static ClassFile heir() {
        ClassFile file = new ClassFile("lab/Heir");
        file.flags = PUBLIC | ABSTRACT | SUPER | SYNTHETIC;
        file.superName = "lab/Full";
        file.interfaces.add("java/lang/Runnable");
        file.addField(0, "zulu", "I");
        file.addConstructor();
        return file;
    }

    private static ClassFile anInterface() {
        ClassFile file = new ClassFile("lab/Contract");
        file.flags = PUBLIC | INTERFACE | ABSTRACT;
        file.interfaces.addAll(Arrays.asList("java/lang/Runnable", "java/io/Closeable"));
        file.addField(PUBLIC | STATIC | FINAL, "LIMIT", "I");
        file.addMethod(PUBLIC | ABSTRACT, "open", "()V");
        file.addMethod(PUBLIC, "run", "()V").code(0, 1, new Bytes().u1(RETURN));
        return file;
    }

    private static ClassFile annotation() {
        ClassFile file = new ClassFile("lab/Mark");
        file.flags = INTERFACE | ABSTRACT | ANNOTATION;
        file.interfaces.add("java/lang/annotation/Annotation");
        return file;
    }

    /** Modified UTF-8 differs from UTF-8 in the zero character and in surrogate pairs. */
    private static ClassFile unicode() {
        ClassFile file = new ClassFile("lab/\u00e9\ud835\udc00");
        file.attributes.text("SourceFile", "\u20ac\0.lab").add("SourceDebugExtension", new Bytes().utf8("a\0\ud835\udc00"));
        return file;
    }

    private static ClassFile withLongExtension() {
        ClassFile file = new ClassFile("lab/Long");
        file.attributes.add("SourceDebugExtension", new Bytes().utf8(Library.repeat("0123456789", 7000) + "end"));
        return file;
    }

    private static Class<?> failed() throws ClassNotFoundException {
        ClassFile file = new ClassFile("lab/Failed");
        file.addMethod(STATIC, "<clinit>", "()V").code(1, 0, new Bytes().u1(ACONST_NULL, ATHROW));
        Class<?> type = LOADER.define(file);
        try {
            Loader.initialize(type);
        } catch (ExceptionInInitializerError expected) {
            return type;
        }
        throw new IllegalStateException("the initializer did not fail");
    }
}
