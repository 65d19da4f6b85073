#include "classfile/equivalence.h"

#include "classfile/opcodes.h"

// A dynamic constant may be among its own bootstrap arguments.
enum { MAX_NESTING = 4 };

typedef struct {
    const ClassFile *old, *new;
} Files;

static bool same_constant(Files files, uint16_t old_index, uint16_t new_index, int nesting);

static bool same_bootstrap(Files files, uint16_t old_index, uint16_t new_index, int nesting) {
    const BootstrapMethod *old = &files.old->bootstraps[old_index];
    const BootstrapMethod *new = &files.new->bootstraps[new_index];
    bool same = nesting <= MAX_NESTING && old->argument_count == new->argument_count &&
                same_constant(files, old->handle, new->handle, nesting);
    for (uint16_t i = 0; same && i < old->argument_count; i++)
        same = same_constant(files, old->arguments[i], new->arguments[i], nesting);
    return same;
}

static bool same_constant(Files files, uint16_t old_index, uint16_t new_index, int nesting) {
    const Constant *old = &files.old->constants[old_index];
    const Constant *new = &files.new->constants[new_index];
    if (old->tag != new->tag) return false;
    switch (old->tag) {
    case CONSTANT_NONE: return true;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: return old->bits == new->bits;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        return old->name == new->name && old->descriptor == new->descriptor &&
               same_constant(files, old->first, new->first, nesting);
    case CONSTANT_METHOD_HANDLE:
        return old->first == new->first && same_constant(files, old->second, new->second, nesting);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        return old->name == new->name && old->descriptor == new->descriptor &&
               same_bootstrap(files, old->first, new->first, nesting + 1);
    default: return old->text == new->text;
    }
}

// The bytes after the opcode that hold an index into the constant pool.
static uint32_t index_length(uint8_t opcode) {
    switch (opcode) {
    case OP_LDC: return 1;
    case OP_LDC_W:
    case OP_LDC2_W:
    case OP_ANEWARRAY:
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
    case OP_MULTIANEWARRAY: return 2;
    default: return opcode >= OP_GETSTATIC && opcode <= OP_NEW ? 2 : 0;
    }
}

static bool same_instruction(Files files, const uint8_t *old, const uint8_t *new, uint32_t length) {
    uint32_t index = index_length(*old);
    if (*old != *new || memcmp(old + 1 + index, new + 1 + index, length - 1 - index) != 0)
        return false;
    if (index == 1) return same_constant(files, old[1], new[1], 0);
    return index == 0 || same_constant(files, read_u2(old + 1), read_u2(new + 1), 0);
}

static bool same_handler(Files files, const Handler *old, const Handler *new) {
    return old->start == new->start && old->end == new->end && old->target == new->target &&
           same_constant(files, old->catch_type, new->catch_type, 0);
}

bool code_is_equivalent(const ClassFile *old_file, const Code *old_code, const ClassFile *new_file,
                        const Code *new_code) {
    if (!old_code || !new_code) return old_code == new_code;
    Files files = {old_file, new_file};
    bool same = old_code->length == new_code->length &&
                old_code->max_locals == new_code->max_locals &&
                old_code->max_stack == new_code->max_stack &&
                old_code->handler_count == new_code->handler_count;
    for (uint32_t i = 0; same && i < old_code->handler_count; i++)
        same = same_handler(files, &old_code->handlers[i], &new_code->handlers[i]);
    for (uint32_t pc = 0, length; same && pc < old_code->length; pc += length) {
        length = instruction_length(old_code->bytes, pc);
        same = same_instruction(files, old_code->bytes + pc, new_code->bytes + pc, length);
    }
    return same;
}
