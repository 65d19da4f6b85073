package damage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Damages a class file. Most changes keep its form, by putting a thing where another of its sort
 * was, so that they get past the reader and reach the verifier, the linker and the interpreter.
 */
final class Mutator {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6;
    // By tag; that of UTF8 is in the entry.
    private static final int[] CONSTANT_LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};
    private static final int LDC = 18, IINC = 132, TABLESWITCH = 170, LOOKUPSWITCH = 171, WIDE = 196;
    // The first and the last of some opcodes, and their length. All others have one byte.
    private static final int[][] INSTRUCTION_LENGTHS = {
        {16, 16, 2}, {17, 17, 3}, {18, 18, 2}, {19, 20, 3}, {21, 25, 2}, {54, 58, 2}, {132, 132, 3},
        {153, 168, 3}, {178, 184, 3}, {185, 186, 5}, {187, 187, 3}, {188, 188, 2}, {189, 189, 3},
        {192, 193, 3}, {197, 197, 4}, {198, 199, 3}, {200, 201, 5}};
    private static final int[] EDGES = {0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF};

    private final byte[] original;
    private final int[] constants;
    // Offsets: of indexes into the constant pool, of access flags, and of instructions.
    private final List<Integer> indexes = new ArrayList<>(), flags = new ArrayList<>();
    private final List<Integer> instructions = new ArrayList<>();
    private int at = 8;

    Mutator(byte[] original) {
        this.original = original;
        constants = new int[next()];
        for (int index = 1; index < constants.length; index++) {
            constants[index] = at;
            int tag = original[at++], length = tag == UTF8 ? next() : CONSTANT_LENGTHS[tag];
            if (tag > DOUBLE) indexes.add(at + length - 2);
            if (tag > DOUBLE && length == 4) indexes.add(at);
            if (tag == LONG || tag == DOUBLE) index++;
            at += length;
        }
        note(flags, 1);
        note(indexes, 2);
        note(indexes, next());
        for (int fieldsThenMethods = 0; fieldsThenMethods < 2; fieldsThenMethods++) {
            for (int left = next(); left > 0; left--) {
                note(flags, 1);
                note(indexes, 2);
                readAttributes();
            }
        }
        readAttributes();
    }

    private int u2(int offset) { return (original[offset] & 0xFF) << 8 | original[offset + 1] & 0xFF; }

    private int u4(int offset) { return u2(offset) << 16 | u2(offset + 2); }

    private int next() { return u2((at += 2) - 2); }

    private void note(List<Integer> offsets, int count) {
        for (; count > 0; count--, at += 2) offsets.add(at);
    }

    private void readAttributes() {
        for (int left = next(); left > 0; left--) {
            int text = constants[next()] + 1, end = at + 4 + u4(at);
            String name = new String(Arrays.copyOfRange(original, text + 2, text + 2 + u2(text)));
            at += 4;
            if (name.equals("Code")) readCode(at + 8, u4(at + 4));
            else note(indexes, (end - at) / 2);
            at = end;
        }
    }

    private void readCode(int start, int length) {
        for (int pc = start; pc < start + length; pc += length(start, pc)) {
            instructions.add(pc);
            int opcode = original[pc] & 0xFF;
            if (opcode >= 178 && opcode <= 197 && length(start, pc) > 2) indexes.add(pc + 1);
        }
        at = start + length;
        note(indexes, 4 * next());
    }

    private int length(int start, int pc) {
        int opcode = original[pc] & 0xFF, table = start + (pc - start + 4 & ~3);
        if (opcode == TABLESWITCH) return table - pc + 16 + 4 * (u4(table + 8) - u4(table + 4));
        if (opcode == LOOKUPSWITCH) return table - pc + 8 + 8 * u4(table + 4);
        if (opcode == WIDE) return (original[pc + 1] & 0xFF) == IINC ? 6 : 4;
        return plainLength(opcode);
    }

    private static int plainLength(int opcode) {
        for (int[] range : INSTRUCTION_LENGTHS) {
            if (opcode >= range[0] && opcode <= range[1]) return range[2];
        }
        return 1;
    }

    private int tag(int index) { return index > 0 && index < constants.length ? original[constants[index]] : 0; }

    private int constantLike(int index, Random random) {
        for (int tries = 0; tries < 100; tries++) {
            int other = random.nextInt(constants.length);
            if (tag(other) == tag(index)) return other;
        }
        return index;
    }

    private static void put(byte[] bytes, int offset, int value) {
        bytes[offset] = (byte) (value >> 8);
        bytes[offset + 1] = (byte) value;
    }

    private static int any(List<Integer> offsets, Random random) { return offsets.get(random.nextInt(offsets.size())); }

    private void changeInstruction(byte[] bytes, Random random) {
        int pc = any(instructions, random), opcode = original[pc] & 0xFF, length = plainLength(opcode);
        int other = any(instructions, random);
        switch (random.nextInt(4)) {
            case 0 -> bytes[pc] += (byte) (random.nextInt(7) - 3);
            case 1 -> {
                if (opcode == LDC) bytes[pc + 1] = (byte) random.nextInt(constants.length);
                else bytes[pc + length - 1] += (byte) (random.nextBoolean() ? 1 : -1);
            }
            case 2 -> Arrays.fill(bytes, pc, pc + length, (byte) 0);
            default -> {
                while (plainLength(original[other] & 0xFF) != length) other = any(instructions, random);
                System.arraycopy(original, other, bytes, pc, length);
            }
        }
    }

    byte[] damaged(Random random) {
        byte[] bytes = original.clone();
        do {
            int index = any(indexes, random), place = random.nextInt(bytes.length - 1);
            switch (random.nextInt(16)) {
                case 0 -> {
                    return Arrays.copyOf(bytes, place);
                }
                case 1, 2 -> bytes[place] ^= (byte) (1 << random.nextInt(8));
                case 3 -> put(bytes, place, EDGES[random.nextInt(EDGES.length)]);
                case 4 -> bytes[any(flags, random) + random.nextInt(2)] ^= (byte) (1 << random.nextInt(8));
                case 5, 6, 7, 8, 9 -> put(bytes, index, constantLike(u2(index), random));
                default -> {
                    if (!instructions.isEmpty()) changeInstruction(bytes, random);
                }
            }
        } while (random.nextInt(4) == 0);
        return bytes;
    }
}
