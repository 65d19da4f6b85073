import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.INTERFACE;
import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PROTECTED;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.ClassFile.SYNTHETIC;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;

public class FieldQueries {
    private static final int VOLATILE = 0x40;
    private static final int TRANSIENT = 0x80;

    /** Takes the field's ID from JNI. */
    private static native void describe(Class<?> type, String name, String descriptor, boolean isStatic);

    private static native void askIfSynthetic(Class<?> type, String name);

    private static native void readThroughListedId(Class<?> type);

    private static native void makeBadCalls(Class<?> type, Object notAClass);

    public static void main(String[] args) {
        Gate.run(() -> {
            Loader loader = new Loader().offer(constants());
            Class<?> base = loader.initialize(base());
            Class<?> heir = loader.initialize(heir());
            Gate.scope("instance", () -> describe(base, "count", "J", false));
            Gate.scope("static", () -> describe(base, "table", "[[Ljava/lang/String;", true));
            Gate.scope("generic", () -> describe(base, "items", "Ljava/util/List;", false));
            Gate.scope("same-name", () -> describe(base, "count", "B", false));
            Gate.scope("unicode", () -> describe(base, "\u00e9\ud835\udc00", "C", false));
            Gate.scope("synthetic", () -> describe(base, "this$0", "Ljava/lang/Object;", false));
            Gate.scope("inherited", () -> describe(heir, "count", "J", false));
            Gate.scope("inherited-static", () -> describe(heir, "table", "[[Ljava/lang/String;", true));
            Gate.scope("from-interface", () -> describe(heir, "LIMIT", "I", true));
            Gate.scope("hiding", () -> describe(heir, "items", "Ljava/util/List;", false));
            Gate.scope("synthetic-attribute", () -> askIfSynthetic(base, "marked"));
            Gate.scope("listed", () -> readThroughListedId(loader.loadClass("lab.Constants")));
            Gate.scope("bad", () -> makeBadCalls(base, "not a class"));
        });
    }

    private static ClassFile constants() {
        ClassFile file = new ClassFile("lab/Constants");
        file.flags = PUBLIC | INTERFACE | ABSTRACT;
        file.addField(PUBLIC | STATIC | FINAL, "LIMIT", "I")
                .attributes.add("ConstantValue", new Bytes().u2(file.pool.number(0x12345678)));
        return file;
    }

    private static ClassFile base() {
        ClassFile file = new ClassFile("lab/Base");
        file.interfaces.add("lab/Constants");
        file.addField(PROTECTED | VOLATILE, "count", "J");
        file.addField(PUBLIC | STATIC | TRANSIENT, "table", "[[Ljava/lang/String;");
        file.addField(PRIVATE | FINAL, "items", "Ljava/util/List;")
                .attributes.text("Signature", "Ljava/util/List<+Ljava/lang/Number;>;");
        file.addField(0, "count", "B");
        file.addField(PUBLIC, "\u00e9\ud835\udc00", "C");
        file.addField(FINAL | SYNTHETIC, "this$0", "Ljava/lang/Object;");
        file.addField(0, "marked", "I").attributes.add("Synthetic", new Bytes());
        return file;
    }

    private static ClassFile heir() {
        ClassFile file = new ClassFile("lab/Heir");
        file.superName = "lab/Base";
        file.addField(PUBLIC, "items", "Ljava/util/List;");
        return file;
    }
}
