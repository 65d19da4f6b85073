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
