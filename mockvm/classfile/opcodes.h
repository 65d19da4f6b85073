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
