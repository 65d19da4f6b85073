#include "classfile/opcodes.h"

static const uint8_t lengths[OPCODE_COUNT] = {
#define OPCODE(name, length, effect) length,
#include "classfile/opcodes.def"
#undef OPCODE
};

static int64_t wide_length(uint8_t widened) {
    if (widened == OP_IINC) return 6;
    bool loads = widened >= OP_ILOAD && widened <= OP_ALOAD;
    bool stores = widened >= OP_ISTORE && widened <= OP_ASTORE;
    return loads || stores || widened == OP_RET ? 4 : 0;
}

static int64_t switch_length(const uint8_t *code, uint32_t pc, uint32_t code_length) {
    bool is_table = code[pc] == OP_TABLESWITCH;
    uint32_t operands = switch_operands(pc), cases = operands + (is_table ? 12 : 8);
    if (cases > code_length) return 0;
    int64_t low_or_count = (int32_t)read_u4(code + operands + 4);
    if (!is_table) return low_or_count < 0 ? 0 : cases - pc + low_or_count * 8;
    int64_t count = (int32_t)read_u4(code + operands + 8) - low_or_count + 1;
    return count < 1 ? 0 : cases - pc + count * 4;
}

uint32_t instruction_length_within(const uint8_t *code, uint32_t pc, uint32_t code_length) {
    if (pc >= code_length || code[pc] >= OPCODE_COUNT) return 0;
    int64_t length = lengths[code[pc]];
    if (code[pc] == OP_WIDE) {
        length = pc + 1 < code_length ? wide_length(code[pc + 1]) : 0;
    } else if (length == 0) {
        length = switch_length(code, pc, code_length);
    }
    return length <= code_length - pc ? (uint32_t)length : 0;
}

uint32_t instruction_length(const uint8_t *code, uint32_t pc) {
    return instruction_length_within(code, pc, UINT32_MAX);
}

const char *opcode_effect(Opcode opcode) {
    static const char *const effects[OPCODE_COUNT] = {
#define OPCODE(name, length, effect) effect,
#include "classfile/opcodes.def"
#undef OPCODE
    };
    return effects[opcode];
}

// Loads and stores come in the order of Kind, and their short forms in fours.
LocalUse local_use(const uint8_t *instruction) {
    bool is_wide = *instruction == OP_WIDE;
    int opcode = instruction[is_wide];
    bool stores = opcode >= OP_ISTORE && opcode <= OP_ASTORE_3;
    int as_load = stores ? opcode - (OP_ISTORE - OP_ILOAD) : opcode == OP_IINC ? OP_ILOAD : opcode;
    if (as_load < OP_ILOAD || as_load > OP_ALOAD_3) return (LocalUse){.kind = KIND_NONE};
    if (as_load >= OP_ILOAD_0)
        return (LocalUse){KIND_INT + (as_load - OP_ILOAD_0) / 4, (as_load - OP_ILOAD_0) % 4,
                          stores};
    uint32_t slot = is_wide ? read_u2(instruction + 2) : instruction[1];
    return (LocalUse){KIND_INT + (as_load - OP_ILOAD), slot, stores};
}

bool falls_through(Opcode opcode) {
    return !(opcode >= OP_GOTO && opcode <= OP_RETURN) && opcode != OP_ATHROW &&
           opcode != OP_GOTO_W;
}

uint32_t jump_count(const uint8_t *code, uint32_t pc) {
    const uint8_t *operands = code + switch_operands(pc);
    switch (code[pc]) {
    case OP_IFEQ ... OP_GOTO:
    case OP_IFNULL ... OP_GOTO_W: return 1;
    case OP_TABLESWITCH: return 2 + read_u4(operands + 8) - read_u4(operands + 4);
    case OP_LOOKUPSWITCH: return 1 + read_u4(operands + 4);
    default: return 0;
    }
}

// A switch's default comes first. Either kind has its first case's offset 12 bytes further on.
int32_t jump_offset(const uint8_t *code, uint32_t pc, uint32_t index) {
    if (code[pc] == OP_GOTO_W) return (int32_t)read_u4(code + pc + 1);
    if (code[pc] != OP_TABLESWITCH && code[pc] != OP_LOOKUPSWITCH)
        return (int16_t)read_u2(code + pc + 1);
    uint32_t stride = code[pc] == OP_TABLESWITCH ? 4 : 8;
    return (int32_t)read_u4(code + switch_operands(pc) + (index ? 12 + (index - 1) * stride : 0));
}
