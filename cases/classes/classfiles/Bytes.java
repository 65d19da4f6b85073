package classfiles;

import java.util.Arrays;

/** Big-endian output, in the units of the class-file format. */
public final class Bytes {
    private byte[] bytes = new byte[16];
    private int size;

    public Bytes u1(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
        return this;
    }

    public Bytes u1(int... values) {
        for (int value : values) {
            u1(value);
        }
        return this;
    }

    public Bytes u2(int value) {
        int at = extend(2);
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
        return this;
    }

    public Bytes u2(int... values) {
        for (int value : values) {
            u2(value);
        }
        return this;
    }

    public Bytes u4(int value) {
        return u2(value >> 16).u2(value);
    }

    public Bytes u4(int... values) {
        for (int value : values) {
            u4(value);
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
                u1(0xc0 | c >> 6).u1(0x80 | c & 0x3f);
            } else {
                u1(0xe0 | c >> 12).u1(0x80 | c >> 6 & 0x3f).u1(0x80 | c & 0x3f);
            }
        }
        return this;
    }

    public Bytes add(Bytes more) {
        int count = more.size;
        int at = extend(count);
        System.arraycopy(more.bytes, 0, bytes, at, count);
        return this;
    }

    /** Adds zeros, which as instructions are nop, until there are that many bytes. */
    public Bytes padTo(int length) {
        extend(length - size);
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Returns where the new bytes start. */
    private int extend(int count) {
        if (size + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + count));
        }
        size += count;
        return size - count;
    }
}
