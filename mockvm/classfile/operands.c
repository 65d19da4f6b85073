#include "classfile/operands.h"

#include "classfile/descriptor.h"
#include "classfile/opcodes.h"

enum { FIRST_ARRAY_TYPE = 4, LAST_ARRAY_TYPE = 11 };

static const char WRONG_CONSTANT[] = "the instruction names the wrong kind of constant";

// Entry 0 has no tag, and so stands for any index that is out of range.
static const Constant *constant_or_none(const ClassFile *file, uint16_t index) {
    return &file->constants[index < file->constant_count ? index : 0];
}

static const char *load_fault(const ClassFile *file, uint16_t index, int width) {
    const Constant *constant = constant_or_none(file, index);
    if (constant->tag == CONSTANT_CLASS && file->major_version < JAVA_5) return WRONG_CONSTANT;
    char type = constant_type(constant);
    return type && kind_width(kind_of(type)) == width ? NULL : WRONG_CONSTANT;
}

static bool can_invoke(const ClassFile *file, Opcode opcode, uint8_t tag) {
    switch (opcode) {
    case OP_INVOKEVIRTUAL: return tag == CONSTANT_METHOD;
    case OP_INVOKEINTERFACE: return tag == CONSTANT_INTERFACE_METHOD;
    case OP_INVOKEDYNAMIC: return tag == CONSTANT_INVOKE_DYNAMIC;
    default:
        return tag == CONSTANT_METHOD ||
               (tag == CONSTANT_INTERFACE_METHOD && file->major_version >= JAVA_8);
    }
}

static const char *invoke_fault(const ClassFile *file, const uint8_t *at) {
    const Constant *method = constant_or_none(file, read_u2(at + 1));
    if (!can_invoke(file, *at, method->tag)) return WRONG_CONSTANT;
    if (method->name[0] == '<' && *at != OP_INVOKESPECIAL) return "only invokespecial calls <init>";
    if (*at == OP_INVOKEDYNAMIC && read_u2(at + 3) != 0) return "the last operands are not zero";
    if (*at == OP_INVOKEINTERFACE &&
        (at[3] != descriptor_parameter_slots(method->descriptor) + 1 || at[4] != 0)) {
        return "the count of invokeinterface does not match the descriptor";
    }
    return NULL;
}

static const char *class_fault(const ClassFile *file, const uint8_t *at) {
    const Constant *class = constant_or_none(file, read_u2(at + 1));
    if (class->tag != CONSTANT_CLASS) return WRONG_CONSTANT;
    size_t dimensions = strspn(class->text, "[");
    if (*at == OP_NEW && dimensions > 0) return "new names an array type";
    if (*at == OP_ANEWARRAY && dimensions == MAX_DIMENSIONS) return "too many dimensions";
    if (*at == OP_MULTIANEWARRAY && (at[3] == 0 || at[3] > dimensions)) {
        return "the dimensions do not match the array type";
    }
    return NULL;
}

static const char *switch_fault(const ClassFile *file, const uint8_t *code, uint32_t pc) {
    const uint8_t *operands = code + switch_operands(pc);
    for (const uint8_t *padding = code + pc + 1; padding < operands; padding++) {
        if (*padding && file->major_version < JAVA_7) return "the switch's padding is not zero";
    }
    if (code[pc] == OP_TABLESWITCH) return NULL;
    const uint8_t *pair = operands + 8;
    for (uint32_t left = read_u4(operands + 4); left > 1; left--, pair += 8) {
        if ((int32_t)read_u4(pair) >= (int32_t)read_u4(pair + 8)) return "the keys are not sorted";
    }
    return NULL;
}

const char *operand_fault(const ClassFile *file, const uint8_t *code, uint32_t pc) {
    const uint8_t *at = code + pc;
    switch (*at == OP_WIDE ? at[1] : *at) {
    case OP_JSR:
    case OP_JSR_W:
    case OP_RET: return "this VM does not run jsr and ret";
    case OP_LDC: return load_fault(file, at[1], 1);
    case OP_LDC_W: return load_fault(file, read_u2(at + 1), 1);
    case OP_LDC2_W: return load_fault(file, read_u2(at + 1), 2);
    case OP_GETSTATIC:
    case OP_PUTSTATIC:
    case OP_GETFIELD:
    case OP_PUTFIELD:
        return constant_or_none(file, read_u2(at + 1))->tag == CONSTANT_FIELD ? NULL
                                                                              : WRONG_CONSTANT;
    case OP_INVOKEVIRTUAL:
    case OP_INVOKESPECIAL:
    case OP_INVOKESTATIC:
    case OP_INVOKEINTERFACE:
    case OP_INVOKEDYNAMIC: return invoke_fault(file, at);
    case OP_NEW:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY:
    case OP_CHECKCAST:
    case OP_INSTANCEOF: return class_fault(file, at);
    case OP_NEWARRAY:
        return at[1] >= FIRST_ARRAY_TYPE && at[1] <= LAST_ARRAY_TYPE ? NULL : "unknown array type";
    case OP_TABLESWITCH:
    case OP_LOOKUPSWITCH: return switch_fault(file, code, pc);
    default: return NULL;
    }
}
