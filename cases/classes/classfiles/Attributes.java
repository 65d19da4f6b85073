package classfiles;

import java.util.ArrayList;
import java.util.List;

/** The attributes of a class, a member or a method's code. */
public final class Attributes {
    private final Pool pool;
    private final List<Bytes> all = new ArrayList<>();

    Attributes(Pool pool) {
        this.pool = pool;
    }

    public Attributes add(String name, Bytes content) {
        all.add(new Bytes().u2(pool.utf8(name)).u4(content.size()).add(content));
        return this;
    }

    /** An attribute that names one text, such as Signature or SourceFile. */
    public Attributes text(String name, String text) {
        return add(name, new Bytes().u2(pool.utf8(text)));
    }

    /** An attribute that lists classes, such as NestMembers. */
    public Attributes classes(String name, String... classes) {
        Bytes content = new Bytes().u2(classes.length);
        for (String each : classes) {
            content.u2(pool.type(each));
        }
        return add(name, content);
    }

    /** A LineNumberTable: locations and lines in turn. */
    public Attributes lines(int... pairs) {
        return add("LineNumberTable", new Bytes().u2(pairs.length / 2).u2(pairs));
    }

    /** A LocalVariableTable or LocalVariableTypeTable. */
    public Attributes variables(String name, Variable... variables) {
        Bytes content = new Bytes().u2(variables.length);
        for (Variable v : variables) {
            content.u2(v.start, v.length, pool.utf8(v.name), pool.utf8(v.type), v.slot);
        }
        return add(name, content);
    }

    public static final class Variable {
        public final int start;
        public final int length;
        public final String name;
        public final String type;
        public final int slot;

        public Variable(int start, int length, String name, String type, int slot) {
            this.start = start;
            this.length = length;
            this.name = name;
            this.type = type;
            this.slot = slot;
        }
    }

    Bytes bytes() {
        Bytes bytes = new Bytes().u2(all.size());
        for (Bytes attribute : all) {
            bytes.add(attribute);
        }
        return bytes;
    }
}
