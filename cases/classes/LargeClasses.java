import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.INTERFACE;
import static classfiles.ClassFile.NATIVE;
import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PROTECTED;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.ClassFile.SYNTHETIC;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.POP;
import static classfiles.Opcodes.RETURN;

import classfiles.Attributes;
import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.ClassSet;
import classfiles.Loader;
import classfiles.Rewriter;
import classfiles.Subject;
import gate.Gate;
import gate.Library;
import java.util.LinkedHashMap;
import java.util.Map;

/** Written classes at the sizes where a VM's own tables change their form, or the format ends. */
public class LargeClasses {
    /** Characters of two, three and six bytes in modified UTF-8, and the two-byte form of zero. */
    private static final String ODD = "\u00e9\u4e2d\ud835\udcd0\0";
    private static final int ODD_BYTES = 13;
    /** The most that two bytes can count: the bytes of a method or a name, slots, lines. */
    private static final int LIMIT = 0xffff;
    private static final int MEMBERS = 2100;
    private static final int INTERFACES = 260;

    public static void main(String[] args) {
        Gate.run(LargeClasses::examineSizes);
    }

    private static void examineSizes() throws ClassNotFoundException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        Loader loader = new Loader();
        for (ClassFile file : new ClassFile[] {manyMembers(), largeMethods(), oddNames(), manyInterfaces(loader)}) {
            files.put(file.name, file.bytes());
        }
        files.put(Subject.NAME, Rewriter.FILLED.apply(Subject.version("one").bytes()));
        files.forEach(loader::offer);
        ClassSet set = new ClassSet("sizes", loader, files);
        for (Class<?> type : set.classes()) {
            Loader.initialize(type);
        }
        set.checkFunctions("loaded");
        set.checkOrderOfOverloads("loaded-overloads");
        // Reordering a full pool would take a VM that merges pools far too long.
        set.redefine(file -> file == files.get(Subject.NAME) ? file : Rewriter.REORDERED.apply(file));
        set.checkFunctions("replaced");
        set.checkOrderOfOverloads("replaced-overloads");
        set.retransform();
        set.checkHook();
        set.checkKept("Signature", "SourceFile", "SourceDebugExtension", "LineNumberTable", "LocalVariableTable",
                "LocalVariableTypeTable", "MethodParameters");
    }

    /** Fields and methods share their names, and each name has several descriptors. */
    private static ClassFile manyMembers() {
        ClassFile file = new ClassFile("lab/Members");
        String[] types = {"I", "J", "B", "Ljava/util/List;", "[D"};
        String[] descriptors = {"()V", "(I)V", "(JD)V", "(Ljava/util/List;)V", "([[I)V"};
        int[] flags = {PUBLIC, PRIVATE | STATIC, PROTECTED | FINAL, SYNTHETIC, PUBLIC | STATIC | FINAL, 0, PRIVATE};
        Bytes body = new Bytes().u1(RETURN);
        for (int i = 0; i < MEMBERS; i++) {
            int kind = i % types.length;
            String name = Integer.toString(i / types.length).concat(i / types.length % 2 == 0 ? "m" : ODD);
            ClassFile.Member field = file.addField(flags[i % flags.length], name, types[kind]);
            ClassFile.Member method = file.addMethod(flags[i % flags.length], name, descriptors[kind]);
            if (kind == 3) {
                field.attributes.text("Signature", "Ljava/util/List<*>;");
                method.attributes.text("Signature", "(Ljava/util/List<*>;)V");
            }
            if (i % 11 == 0) {
                method.flags |= NATIVE;
            } else {
                method.code(0, 5 + i % 300, body).lines(0, i + 1);
            }
            file.writeMembers();
        }
        return file;
    }

    private static ClassFile largeMethods() {
        ClassFile file = new ClassFile("lab/Methods");
        Bytes code = new Bytes().padTo(LIMIT - 5).op(LDC_W, file.pool.string("at the end")).u1(POP, RETURN);
        // Lines jump up and down by little and by much, as a compressed table must allow for.
        int[] lines = new int[2 * 3000];
        for (int i = 0; i < lines.length; i += 2) {
            lines[i] = i * 10 + i % 7;
            lines[i + 1] = i % 6 == 0 ? LIMIT - i : i + 1;
        }
        file.addMethod(STATIC, "longest", "()V").code(1, 2, code).lines(lines).lines(LIMIT - 1, 1)
                .variables("LocalVariableTable", new Attributes.Variable(0, LIMIT, "whole", "I", 0),
                        new Attributes.Variable(LIMIT - 1, 1, "last", "I", 1));

        String[] names = {"v", ODD, Library.repeat(ODD, 30)};
        Attributes.Variable[] plain = new Attributes.Variable[1100];
        Attributes.Variable[] generic = new Attributes.Variable[plain.length / 2];
        for (int i = 0; i < plain.length; i++) {
            int slot = i < plain.length / 2 ? i : LIMIT - plain.length + i;
            plain[i] = new Attributes.Variable(i % 3, 1 + i % 2, names[i % 3], "Ljava/util/List;", slot);
            generic[i / 2] = new Attributes.Variable(i % 3, 1 + i % 2, plain[i].name, "Ljava/util/List<*>;", slot);
        }
        file.addMethod(STATIC, "mostLocals", "()V").code(0, LIMIT, new Bytes().padTo(4).u1(RETURN))
                .variables("LocalVariableTable", plain).variables("LocalVariableTypeTable", generic);

        Bytes parameters = new Bytes().u1(255);
        for (int i = 0; i < 255; i++) {
            parameters.u2(file.pool.utf8(Integer.toString(i)), i % 2 * FINAL);
        }
        ClassFile.Member most = file.addMethod(STATIC, "mostArguments", "(" + Library.repeat("I", 255) + ")V");
        most.attributes.add("MethodParameters", parameters);
        most.code(0, 255, new Bytes().u1(RETURN));
        file.addMethod(0, "widestArguments", "(" + Library.repeat("J", 127) + ")V").code(0, 255, new Bytes().u1(RETURN));
        return file;
    }

    private static ClassFile oddNames() {
        // The name of the class has each odd character but the zero.
        ClassFile file = new ClassFile("lab/".concat(Library.repeat(ODD.substring(0, 4), 30)));
        String longest = Library.repeat(ODD, LIMIT / ODD_BYTES).concat(Library.repeat("x", LIMIT % ODD_BYTES));
        String type = "L" + file.name + ";";
        file.attributes.text("SourceFile", longest).text("Signature", "<" + ODD + ":Ljava/lang/Object;>Ljava/lang/Object;");
        Bytes extension = new Bytes().utf8(ODD);
        while (extension.size() <= LIMIT) {
            extension.add(extension);
        }
        file.attributes.add("SourceDebugExtension", extension);
        file.addField(0, longest, Library.repeat("[", 255).concat(type));
        file.addField(0, ODD, type).attributes.text("Signature", "T" + ODD + ";");
        ClassFile.Member method = file.addMethod(STATIC, longest, "(" + type + ")V");
        method.attributes.text("Signature", "(T" + ODD + ";)V");
        method.code(1, 1, new Bytes().op(LDC_W, file.pool.string(longest)).u1(POP, RETURN))
                .variables("LocalVariableTable", new Attributes.Variable(0, 5, longest, type, 0))
                .variables("LocalVariableTypeTable", new Attributes.Variable(0, 5, longest, "T" + ODD + ";", 0));
        return file;
    }

    private static ClassFile manyInterfaces(Loader loader) {
        ClassFile file = new ClassFile("lab/Interfaces");
        for (int i = 0; i < INTERFACES; i++) {
            ClassFile each = new ClassFile("lab/I".concat(Integer.toString(i)));
            each.flags = PUBLIC | INTERFACE | ABSTRACT;
            loader.offer(each);
            file.interfaces.add(each.name);
        }
        return file;
    }
}
