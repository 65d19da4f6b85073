import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.FINAL;
import static classfiles.ClassFile.PRIVATE;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.ClassFile.SYNCHRONIZED;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.ICONST_1;
import static classfiles.Opcodes.NOP;
import static classfiles.Opcodes.POP;
import static classfiles.Opcodes.RETURN;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Replacer;
import classfiles.Subject;
import gate.Gate;
import gate.Library;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

public class RedefinitionErrors {
    private static native void makeBadCalls(boolean retransform, Class<?> type, byte[] bytes, Object notAClass);

    private static native Class<?> defineInBootLoader(String name, byte[] bytes);

    public static void main(String[] args) {
        Gate.run(() -> {
            Map<String, byte[]> flawed = new LinkedHashMap<>();
            addMalformed(flawed);
            changes().forEach((name, change) -> flawed.put(name, changed(file -> {
                file.major = ClassFile.majorOf(releaseOf(name));
                change.accept(file);
            })));
            for (Replacer how : Replacer.values()) {
                flawed.forEach((name, bytes) -> how.scope(name, () -> {
                    Library.need(releaseOf(name));
                    refuse(how, bytes);
                }));
                how.scope("record-changed", () -> refuseRecordChange(how));
                how.scope("boot-class", () -> refuseForBootClass(how));
                how.scope("all-or-nothing", () -> refuseAll(how));
                how.scope("unmodifiable", () -> refuseUnmodifiable(how));
                how.scope("bad", () -> makeBadCalls(how == Replacer.RETRANSFORM, Subject.load("one").getClass(),
                        Subject.version("second").bytes(), "not a class"));
            }
        });
    }

    private static byte[] changed(Consumer<ClassFile> change) {
        ClassFile file = Subject.version("second");
        change.accept(file);
        return file.bytes();
    }

    private static void addMalformed(Map<String, byte[]> flawed) {
        byte[] good = Subject.version("second").bytes();
        byte[] badMagic = good.clone();
        badMagic[3] = 0;
        flawed.put("bad-magic", badMagic);
        flawed.put("truncated", Arrays.copyOf(good, good.length / 2));
        flawed.put("extra-byte", Arrays.copyOf(good, good.length + 1));
        flawed.put("renamed", Subject.version("lab/Renamed", "second").bytes());
    }

    private static Map<String, Consumer<ClassFile>> changes() {
        Bytes empty = new Bytes().u1(RETURN);
        Map<String, Consumer<ClassFile>> changes = new LinkedHashMap<>();
        changes.put("future-version", file -> file.major = 1000);
        changes.put("int-for-reference", file -> file.method("label").code(1, 1, new Bytes().u1(ICONST_1, ARETURN)));
        changes.put("stack-underflow", file -> file.method("spare").code(1, 1, new Bytes().u1(POP, RETURN)));
        changes.put("no-return", file -> file.method("spare").code(0, 1, new Bytes().u1(NOP)));

        changes.put("method-added", file -> file.addMethod(PUBLIC, "more", "()V").code(0, 1, empty));
        changes.put("private-method-added", file -> file.addMethod(PRIVATE | STATIC, "more", "()V").code(0, 0, empty));
        changes.put("method-deleted", file -> file.methods.remove(file.method("spare")));
        changes.put("method-renamed", file -> file.method("spare").name = "other");
        changes.put("method-synchronized", file -> file.method("spare").flags |= SYNCHRONIZED);
        changes.put("method-static", file -> file.method("spare").flags |= STATIC);
        changes.put("method-private", file -> file.method("spare").flags = PRIVATE);

        changes.put("field-added", file -> file.addField(PUBLIC, "more", "I"));
        changes.put("static-field-added", file -> file.addField(PRIVATE | STATIC, "more", "I"));
        changes.put("field-deleted", file -> file.fields.remove(file.field("own")));
        changes.put("field-renamed", file -> file.field("own").name = "other");
        changes.put("field-retyped", file -> file.field("own").descriptor = "D");
        changes.put("field-private", file -> file.field("own").flags = PRIVATE);

        changes.put("superclass-changed", file -> extend(file, "java/lang/Object"));
        changes.put("interface-added", file -> file.interfaces.add("java/io/Serializable"));
        changes.put("interface-deleted", file -> file.interfaces.clear());
        changes.put("interface-changed", file -> file.interfaces.set(0, "java/io/Serializable"));
        changes.put("extends-itself", file -> extend(file, Subject.NAME));
        changes.put("extends-cycle", file -> extend(file, "lab/Hen"));

        changes.put("class-final", file -> file.flags |= FINAL);
        changes.put("class-abstract", file -> file.flags |= ABSTRACT);
        changes.put("class-not-public", file -> file.flags &= ~PUBLIC);

        changes.put("nest-host", file -> file.attributes.add("NestHost", new Bytes().u2(file.pool.type("lab/Host"))));
        changes.put("nest-members", file -> file.attributes.classes("NestMembers", "lab/Guest"));
        changes.put("permitted-subclasses", file -> file.attributes.classes("PermittedSubclasses", "lab/Heir"));
        return changes;
    }

    /** A VM ignores an attribute in a class file that is older than the attribute. */
    private static int releaseOf(String change) {
        return change.startsWith("nest-") ? 11 : change.equals("permitted-subclasses") ? 17 : 8;
    }

    private static void extend(ClassFile file, String superName) {
        file.superName = superName;
        file.method("<init>").code(1, 1, file.constructorBody());
    }

    private static ClassFile extending(String name, String superName) {
        ClassFile file = new ClassFile(name);
        file.superName = superName;
        return file;
    }

    private static void refuse(Replacer how, byte[] bytes) throws Exception {
        Loader loader = new Loader().offer(extending("lab/Hen", "lab/Egg")).offer(extending("lab/Egg", "lab/Hen"));
        Subject subject = Subject.instanceOf(loader.define(Subject.version("one")));
        if (wasRefused(how.attempt("call", subject.getClass(), bytes))) {
            Gate.observe("label", subject.label());
        }
    }

    /** A VM need not detect these flaws, and only a call that fails must leave its classes alone. */
    private static boolean wasRefused(boolean succeeded) {
        if (succeeded) {
            Gate.unsupported("needs a replacement that the VM refuses");
        }
        return !succeeded;
    }

    private static ClassFile record(String component) {
        ClassFile file = extending("lab/Point", "java/lang/Record");
        file.major = ClassFile.majorOf(17);
        file.flags |= FINAL;
        file.addField(PRIVATE | FINAL, "x", "I");
        file.addField(PRIVATE | FINAL, "y", "I");
        file.attributes.add("Record", new Bytes().u2(1, file.pool.utf8(component), file.pool.utf8("I"), 0));
        return file;
    }

    private static void refuseRecordChange(Replacer how) throws Exception {
        Library.need(17);
        Class<?> type = new Loader().initialize(record("x"));
        how.attempt("unchanged", type, record("x").bytes());
        how.attempt("call", type, record("y").bytes());
    }

    private static byte[] bootClass(Replacer how, Bytes code) {
        ClassFile file = new ClassFile("lab/Boot" + how.function);
        file.addMethod(PUBLIC | STATIC, "spare", "()V").code(1, 0, code);
        return file.bytes();
    }

    /** A VM may trust what its boot loader finds, but these bytes come from an agent. */
    private static void refuseForBootClass(Replacer how) {
        Class<?> type = defineInBootLoader("lab/Boot" + how.function, bootClass(how, new Bytes().u1(RETURN)));
        how.attempt("unchanged", type, bootClass(how, new Bytes().u1(RETURN)));
        how.attempt("call", type, bootClass(how, new Bytes().u1(POP, RETURN)));
    }

    private static void refuseAll(Replacer how) throws Exception {
        Subject first = Subject.load("one");
        Subject middle = Subject.load("one");
        Subject last = Subject.load("one");
        byte[] good = Subject.version("second").bytes();
        Class<?>[] classes = {first.getClass(), middle.getClass(), last.getClass()};
        if (!wasRefused(how.attempt("call", classes, good, changed(changes().get("field-added")), good))) {
            return;
        }
        Gate.observe("labels", first.label() + " " + middle.label() + " " + last.label());
        how.attempt("retry", classes, good, good, good);
        Gate.observe("labels-after-retry", first.label() + " " + middle.label() + " " + last.label());
    }

    private static void refuseUnmodifiable(Replacer how) {
        byte[] bytes = Subject.version("second").bytes();
        how.attempt("primitive", int.class, bytes);
        how.attempt("array", Subject[].class, bytes);
    }
}
