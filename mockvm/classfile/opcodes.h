// The instruction set (JVMS 6).
#pragma once

#include "classfile/descriptor.h"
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

// What the opcode pops and pushes, in the notation of opcodes.def, or NULL.
const char *opcode_effect(Opcode opcode);

// The functions below take a whole instruction.

// The local that an instruction loads, stores or increments. The kind is KIND_NONE if it uses none.
typedef struct {
    Kind kind;
    uint32_t slot;
    bool stores;
} LocalUse;

LocalUse local_use(const uint8_t *instruction);

// Whether the next instruction can run after this one.
bool falls_through(Opcode opcode);
// The number of places to which a branch or a switch can jump, and the distance to each from pc.
uint32_t jump_count(const uint8_t *code, uint32_t pc);
int32_t jump_offset(const uint8_t *code, uint32_t pc, uint32_t index);
