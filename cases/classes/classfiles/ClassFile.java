package classfiles;

import static classfiles.Opcodes.ALOAD_0;
import static classfiles.Opcodes.INVOKESPECIAL;
import static classfiles.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.List;

/** Writes a class file, so that a case knows every byte of it whichever javac built the suite. */
public final class ClassFile {
    public static final int PUBLIC = 0x1;
    public static final int PRIVATE = 0x2;
    public static final int PROTECTED = 0x4;
    public static final int STATIC = 0x8;
    public static final int FINAL = 0x10;
    public static final int SUPER = 0x20;
    public static final int SYNCHRONIZED = 0x20;
    public static final int BRIDGE = 0x40;
    public static final int VARARGS = 0x80;
    public static final int NATIVE = 0x100;
    public static final int INTERFACE = 0x200;
    public static final int ABSTRACT = 0x400;
    public static final int SYNTHETIC = 0x1000;
    public static final int ANNOTATION = 0x2000;

    /** The last major version whose branches need no stack map. */
    public static final int WITHOUT_STACK_MAPS = 49;

    public final Pool pool = new Pool();
    public final Attributes attributes = new Attributes(pool);
    public final List<String> interfaces = new ArrayList<>();
    public final List<Member> fields = new ArrayList<>();
    public final List<Member> methods = new ArrayList<>();
    public final String name;
    public String superName = "java/lang/Object";
    public int flags = PUBLIC | SUPER;
    public int major = majorOf(8);
    public int minor;

    private final Table writtenFields = new Table();
    private final Table writtenMethods = new Table();

    /** Members that are already bytes. */
    private static final class Table {
        final Bytes entries = new Bytes();
        int count;

        void take(List<Member> members) {
            for (int i = 0; i < members.size(); i++, count++) {
                entries.add(members.get(i).bytes());
            }
            members.clear();
        }
    }

    /** A field or a method. */
    public final class Member {
        public final Attributes attributes = new Attributes(pool);
        public String name;
        public String descriptor;
        public int flags;
        private Bytes code;
        private Attributes codeAttributes;

        private Member(int flags, String name, String descriptor) {
            this.flags = flags;
            this.name = name;
            this.descriptor = descriptor;
        }

        /** Sets or replaces the body. Returns the attributes of the code. */
        public Attributes code(int maxStack, int maxLocals, Bytes instructions) {
            code = new Bytes().u2(maxStack, maxLocals).u4(instructions.size()).add(instructions).u2(0);
            codeAttributes = new Attributes(pool);
            return codeAttributes;
        }

        private Bytes bytes() {
            if (code != null) {
                attributes.add("Code", code.add(codeAttributes.bytes()));
                code = null;
            }
            return new Bytes().u2(flags, pool.utf8(name), pool.utf8(descriptor)).add(attributes.bytes());
        }
    }

    public ClassFile(String name) {
        this.name = name;
    }

    public Member addField(int flags, String name, String descriptor) {
        Member field = new Member(flags, name, descriptor);
        fields.add(field);
        return field;
    }

    public Member addMethod(int flags, String name, String descriptor) {
        Member method = new Member(flags, name, descriptor);
        methods.add(method);
        return method;
    }

    /** Adds a public constructor that only calls that of the present superclass. */
    public void addConstructor() {
        addMethod(PUBLIC, "<init>", "()V").code(1, 1, constructorBody());
    }

    public Bytes constructorBody() {
        return new Bytes().u1(ALOAD_0).op(INVOKESPECIAL, pool.method(superName, "<init>", "()V")).u1(RETURN);
    }

    public Member field(String name) {
        return find(fields, name);
    }

    public Member method(String name) {
        return find(methods, name);
    }

    /** Turns the members so far into bytes, beyond change, so that thousands of them do not fill the heap. */
    public void writeMembers() {
        writtenFields.take(fields);
        writtenMethods.take(methods);
    }

    public byte[] bytes() {
        Bytes body = new Bytes().u2(flags, pool.type(name), pool.type(superName), interfaces.size());
        for (String each : interfaces) {
            body.u2(pool.type(each));
        }
        body.add(members(writtenFields, fields)).add(members(writtenMethods, methods)).add(attributes.bytes());
        return new Bytes().u4(0xcafebabe).u2(minor, major).add(pool.bytes()).add(body).toArray();
    }

    private static Bytes members(Table written, List<Member> members) {
        Bytes bytes = new Bytes().u2(written.count + members.size()).add(written.entries);
        for (Member member : members) {
            bytes.add(member.bytes());
        }
        return bytes;
    }

    private static Member find(List<Member> members, String name) {
        for (Member member : members) {
            if (member.name.equals(name)) {
                return member;
            }
        }
        throw new IllegalArgumentException(name);
    }

    public static int majorOf(int release) {
        return 44 + release;
    }
}
