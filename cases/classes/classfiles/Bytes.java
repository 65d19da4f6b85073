package classfiles;

import java.io.ByteArrayOutputStream;

/** Big-endian output, in the units of the class-file format. */
public final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public Bytes u1(int... values) {
        for (int value : values) {
            out.write(value);
        }
        return this;
    }

    public Bytes u2(int... values) {
        for (int value : values) {
            u1(value >> 8, value);
        }
        return this;
    }

    public Bytes u4(int... values) {
        for (int value : values) {
            u2(value >> 16, value);
        }
        return this;
    }

    /** An instruction with a two-byte operand. */
    public Bytes op(int opcode, int operand) {
        return u1(opcode).u2(operand);
    }

    /** Modified UTF-8, without a length. */
    public Bytes utf8(String text) {
        for (char c : text.toCharArray()) {
            if (c != 0 && c < 0x80) {
                u1(c);
            } else if (c < 0x800) {
                u1(0xc0 | c >> 6, 0x80 | c & 0x3f);
            } else {
                u1(0xe0 | c >> 12, 0x80 | c >> 6 & 0x3f, 0x80 | c & 0x3f);
            }
        }
        return this;
    }

    public Bytes add(Bytes more) {
        out.write(more.toArray(), 0, more.size());
        return this;
    }

    public int size() {
        return out.size();
    }

    public byte[] toArray() {
        return out.toByteArray();
    }
}
