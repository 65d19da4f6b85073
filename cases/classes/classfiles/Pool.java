package classfiles;

import java.util.HashMap;
import java.util.Map;

/** A constant pool under construction. Each method returns the index of its entry. */
public final class Pool {
    private final Map<String, Integer> texts = new HashMap<>();
    private final Map<String, Integer> types = new HashMap<>();
    private final Bytes entries = new Bytes();
    private int count = 1;

    Pool() {}

    public int utf8(String text) {
        if (!texts.containsKey(text)) {
            Bytes encoded = new Bytes().utf8(text);
            texts.put(text, add(1, new Bytes().u2(encoded.size()).add(encoded)));
        }
        return texts.get(text);
    }

    public int number(int value) {
        return add(3, new Bytes().u4(value));
    }

    public int number(float value) {
        return add(4, new Bytes().u4(Float.floatToIntBits(value)));
    }

    public int number(long value) {
        return addWide(5, value);
    }

    public int number(double value) {
        return addWide(6, Double.doubleToLongBits(value));
    }

    /** One entry for each name, since a hidden class can refer to itself only through that of this_class. */
    public int type(String name) {
        if (!types.containsKey(name)) {
            types.put(name, add(7, new Bytes().u2(utf8(name))));
        }
        return types.get(name);
    }

    public int string(String text) {
        return add(8, new Bytes().u2(utf8(text)));
    }

    public int field(String owner, String name, String descriptor) {
        return member(9, owner, name, descriptor);
    }

    public int method(String owner, String name, String descriptor) {
        return member(10, owner, name, descriptor);
    }

    public int interfaceMethod(String owner, String name, String descriptor) {
        return member(11, owner, name, descriptor);
    }

    public int staticHandle(int method) {
        return handle(6, method);
    }

    /** The kinds are those of JVMS 5.4.3.5. */
    public int handle(int kind, int member) {
        return add(15, new Bytes().u1(kind).u2(member));
    }

    public int dynamic(int bootstrap, String name, String descriptor) {
        return add(17, new Bytes().u2(bootstrap, nameAndType(name, descriptor)));
    }

    public int methodType(String descriptor) {
        return add(16, new Bytes().u2(utf8(descriptor)));
    }

    public int callSite(int bootstrap, String name, String descriptor) {
        return add(18, new Bytes().u2(bootstrap, nameAndType(name, descriptor)));
    }

    Bytes bytes() {
        return new Bytes().u2(count).add(entries);
    }

    private int member(int tag, String owner, String name, String descriptor) {
        return add(tag, new Bytes().u2(type(owner), nameAndType(name, descriptor)));
    }

    private int nameAndType(String name, String descriptor) {
        return add(12, new Bytes().u2(utf8(name), utf8(descriptor)));
    }

    private int addWide(int tag, long bits) {
        int index = add(tag, new Bytes().u4((int) (bits >> 32), (int) bits));
        count++;
        return index;
    }

    private int add(int tag, Bytes content) {
        entries.u1(tag).add(content);
        return count++;
    }
}
