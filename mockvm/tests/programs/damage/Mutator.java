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
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    // By tag; that of UTF8 is in the entry.
    private static final int[] CONSTANT_LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};
    private static final int LDC = 18, IINC = 132, JSR = 168, JSR_W = 201;
    // Only the start of a huge stack map is changed, since listing all its bytes would take long.
    private static final int STACK_MAP_REACH = 1000;
    private static final int TOP = 0, UNINITIALIZED_THIS = 6;
    private static final int TABLESWITCH = 170, LOOKUPSWITCH = 171, WIDE = 196;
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
    // Offsets: of max_stack and max_locals, of the numbers in handler tables, and of stack maps' bytes.
    private final List<Integer> limits = new ArrayList<>(), handlers = new ArrayList<>();
    private final List<Integer> stackMaps = new ArrayList<>();
    // Offsets of the indexes that give a name or a type: in instructions, members and the constant pool.
    private final List<Integer> operands = new ArrayList<>(), references = new ArrayList<>();
    private int at = 8;

    Mutator(byte[] original) {
        this.original = original;
        constants = new int[next()];
        for (int index = 1; index < constants.length; index++) {
            constants[index] = at;
            int tag = original[at++], length = tag == UTF8 ? next() : CONSTANT_LENGTHS[tag];
            if (tag > DOUBLE) indexes.add(at + length - 2);
            if (tag > DOUBLE && length == 4) indexes.add(at);
            if (tag >= FIELD && tag <= INTERFACE_METHOD) references.add(at);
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

    private String text(int index) {
        int start = constants[index] + 3;
        return new String(Arrays.copyOfRange(original, start, start + u2(start - 2)));
    }

    private void readAttributes() {
        for (int left = next(); left > 0; left--) {
            String name = text(next());
            int end = at + 4 + u4(at);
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
            if (opcode >= 178 && opcode <= 197 && length(start, pc) > 2) {
                indexes.add(pc + 1);
                operands.add(pc + 1);
            }
        }
        limits.addAll(List.of(start - 8, start - 6));
        at = start + length;
        int count = next();
        for (int i = 0; i < 4 * count; i++) handlers.add(at + 2 * i);
        note(indexes, 4 * count);
        for (int left = next(); left > 0; left--) {
            boolean isStackMap = text(next()).equals("StackMapTable");
            int end = at + 4 + u4(at);
            for (int place = at + 4; isStackMap && place < Math.min(end, at + STACK_MAP_REACH); place++) {
                stackMaps.add(place);
            }
            at = end;
        }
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
            case 2 -> System.arraycopy(new byte[length], 0, bytes, pc, length);
            default -> {
                while (plainLength(original[other] & 0xFF) != length) other = any(instructions, random);
                System.arraycopy(original, other, bytes, pc, length);
            }
        }
    }

    private void changeStackMap(byte[] bytes, Random random) {
        int place = any(stackMaps, random);
        if (original[place] == CLASS && place + 2 < bytes.length && tag(u2(place + 1)) == CLASS) {
            put(bytes, place + 1, constantLike(u2(place + 1), random));
        } else if (original[place] == UNINITIALIZED_THIS && random.nextBoolean()) {
            bytes[place] = TOP;
        } else if (random.nextBoolean()) {
            bytes[place] = (byte) random.nextInt(10);
        } else {
            bytes[place] += (byte) (random.nextBoolean() ? 1 : -1);
        }
    }

    private void changeHandler(byte[] bytes, Random random) {
        int which = random.nextInt(handlers.size()), place = handlers.get(which), old = u2(place);
        boolean isCatchType = which % 4 == 3;
        put(bytes, place, isCatchType ? constantLike(old, random) : Math.max(0, old + random.nextInt(17) - 12));
    }

    private void changeOpcode(byte[] bytes, Random random) {
        int pc = any(instructions, random), length = plainLength(original[pc] & 0xFF), opcode;
        do opcode = random.nextInt(202);
        while (plainLength(opcode) != length);
        bytes[pc] = (byte) opcode;
    }

    private void swapInstructions(byte[] bytes, Random random) {
        int pc = any(instructions, random), first = plainLength(original[pc] & 0xFF);
        if (!instructions.contains(pc + first)) return;
        int second = plainLength(original[pc + first] & 0xFF);
        System.arraycopy(original, pc + first, bytes, pc, second);
        System.arraycopy(original, pc, bytes, pc + second, first);
    }

    private void pointElsewhere(byte[] bytes, int place, Random random) { put(bytes, place, constantLike(u2(place), random)); }

    private void miswrite(byte[] bytes, Random random) {
        switch (random.nextInt(16)) {
            case 0 -> {
                int limit = any(limits, random);
                put(bytes, limit, Math.max(0, u2(limit) - 1));
            }
            case 1, 2, 3 -> {
                if (!stackMaps.isEmpty()) changeStackMap(bytes, random);
            }
            case 4 -> {
                if (!handlers.isEmpty()) changeHandler(bytes, random);
            }
            case 5, 6, 7 -> pointElsewhere(bytes, any(operands, random), random);
            case 8, 9 -> pointElsewhere(bytes, any(references, random), random);
            case 10, 11 -> changeOpcode(bytes, random);
            case 12 -> swapInstructions(bytes, random);
            default -> changeInstruction(bytes, random);
        }
    }

    // The mock does not run subroutines, and does not verify a method that has one.
    private boolean addsSubroutine(byte[] bytes) {
        for (int pc : instructions) {
            if (bytes[pc] == (byte) JSR || bytes[pc] == (byte) JSR_W) return true;
        }
        return false;
    }

    /**
     * Makes one mistake of a tool that rewrites code. With two, the error would depend on the order
     * in which a VM verifies the methods.
     */
    byte[] miswritten(Random random) {
        byte[] bytes = original.clone();
        miswrite(bytes, random);
        return addsSubroutine(bytes) ? miswritten(random) : bytes;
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
