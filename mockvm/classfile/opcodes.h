// The instruction set (JVMS 6).
#pragma once

#include "util/bytes.h"

typedef enum {
#define OPCODE(name, length, effect) OP_##name,
#include "classfile/opcodes.def"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

// Of an instruction in verified code.
uint32_t instruction_length(const uint8_t *code, uint32_t pc);
// The same in code of any content, or 0 if no whole instruction starts at pc.
uint32_t instruction_length_within(const uint8_t *code, uint32_t pc, uint32_t code_length);

// Where the operands of a tableswitch or a lookupswitch start, after its padding.
static inline uint32_t switch_operands(uint32_t pc) {
    return (pc + 4) & ~3U;
}
