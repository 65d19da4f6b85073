#include "classfile/verifier.h"

#include <setjmp.h>
#include <stdio.h>

#include "classfile/opcodes.h"
#include "classfile/operands.h"

// A legal method could ask for gigabytes of table, and for hours of merging.
#define MAX_TABLE_BYTES (UINT64_C(1) << 26)
#define MAX_WORK (UINT64_C(1) << 31)

typedef struct {
    uint16_t row;   // the instruction's number
    uint16_t depth; // of the stack before it
    bool is_start, is_reached, is_pending;
} Place;

struct SlotKinds {
    uint32_t code_length, row_length;
    uint8_t *rows;
    Place places[]; // by pc
};

typedef struct {
    const ClassFile *file;
    const MethodInfo *method;
    const Code *code;
    SlotKinds *kinds;
    uint32_t pc, depth;
    uint8_t *locals, *stack; // the row that the instruction at pc is changing
    uint32_t first_pending;  // no instruction before it is pending
    uint64_t work;
    ClassFileError *error;
    jmp_buf failure;
} Verifier;

static const char *const effects[OPCODE_COUNT] = {
#define OPCODE(name, length, effect) effect,
#include "classfile/opcodes.def"
#undef OPCODE
};

static _Noreturn void refuse(Verifier *verifier, const char *reason) {
    ClassFileError *error = verifier->error;
    error->kind = CLASS_FILE_UNVERIFIABLE;
    snprintf(error->message, sizeof error->message, "%s, at offset %u of %s.%s%s", reason,
             verifier->pc, verifier->file->name, verifier->method->name,
             verifier->method->descriptor);
    longjmp(verifier->failure, 1);
}

static void spend(Verifier *verifier, uint32_t work) {
    verifier->work += work;
    if (verifier->work > MAX_WORK) refuse(verifier, "the method is too complex for this VM");
}

static uint8_t *row_at(const SlotKinds *kinds, uint32_t pc) {
    return kinds->rows + (size_t)kinds->places[pc].row * kinds->row_length;
}

static Kind kind_of_letter(char letter) {
    return letter == 'A' ? KIND_REFERENCE : kind_of(letter);
}

static void need_room(Verifier *verifier, uint32_t slots) {
    if (verifier->depth + slots > verifier->code->max_stack) refuse(verifier, "stack overflow");
}

// The slot that is `slots` below the top, which must not be the second half of a value.
static uint8_t *value_below(Verifier *verifier, uint32_t slots) {
    if (verifier->depth < slots) refuse(verifier, "stack underflow");
    uint8_t *value = verifier->stack + verifier->depth - slots;
    if (slots && *value == KIND_NONE) refuse(verifier, "a long or a double is split");
    return value;
}

static void push(Verifier *verifier, Kind kind) {
    if (kind == KIND_NONE) return;
    need_room(verifier, kind_width(kind));
    verifier->stack[verifier->depth] = kind;
    verifier->depth += kind_width(kind);
}

static void drop(Verifier *verifier, uint32_t slots) {
    memset(value_below(verifier, slots), KIND_NONE, slots);
    verifier->depth -= slots;
}

static void expect(Verifier *verifier, uint32_t slots_below, Kind kind) {
    if (*value_below(verifier, slots_below) != kind) refuse(verifier, "wrong type on the stack");
}

static void pop(Verifier *verifier, Kind kind) {
    expect(verifier, kind_width(kind), kind);
    drop(verifier, kind_width(kind));
}

// Copies the top `slots` to below the `skipped` ones under them.
static void duplicate(Verifier *verifier, uint32_t slots, uint32_t skipped) {
    uint8_t *top = value_below(verifier, slots), *bottom = value_below(verifier, slots + skipped);
    need_room(verifier, slots);
    memmove(bottom + slots, bottom, slots + skipped);
    memcpy(bottom, top + slots, slots);
    verifier->depth += slots;
}

static void swap(Verifier *verifier) {
    uint8_t *upper = value_below(verifier, 1), *lower = value_below(verifier, 2), kind = *upper;
    *upper = *lower;
    *lower = kind;
}

static void apply_effect(Verifier *verifier, const char *effect) {
    const char *arrow = effect;
    while (*arrow != '>')
        arrow++;
    for (const char *popped = arrow; popped > effect;)
        pop(verifier, kind_of_letter(*--popped));
    if (arrow[1]) push(verifier, kind_of_letter(arrow[1]));
}

static void load_local(Verifier *verifier, uint32_t slot, Kind kind) {
    if (slot >= verifier->code->max_locals || verifier->locals[slot] != kind) {
        refuse(verifier, "the local does not hold the right type");
    }
}

static void store_local(Verifier *verifier, uint32_t slot, Kind kind) {
    uint8_t *locals = verifier->locals;
    if (slot + kind_width(kind) > verifier->code->max_locals) refuse(verifier, "no such local");
    if (slot > 0 && kind_width(locals[slot - 1]) == 2) locals[slot - 1] = KIND_NONE;
    locals[slot + kind_width(kind) - 1] = KIND_NONE;
    locals[slot] = kind;
}

static uint32_t slot_operand(const uint8_t *at) {
    return *at == OP_WIDE ? read_u2(at + 2) : at[1];
}

// Loads and stores come in the order of Kind, and their short forms in fours.
static void use_local(Verifier *verifier, Opcode opcode, const uint8_t *at) {
    if (opcode >= OP_ILOAD && opcode <= OP_ALOAD) {
        load_local(verifier, slot_operand(at), KIND_INT + (opcode - OP_ILOAD));
    } else if (opcode >= OP_ILOAD_0 && opcode <= OP_ALOAD_3) {
        load_local(verifier, (opcode - OP_ILOAD_0) % 4, KIND_INT + (opcode - OP_ILOAD_0) / 4);
    } else if (opcode >= OP_ISTORE && opcode <= OP_ASTORE) {
        store_local(verifier, slot_operand(at), KIND_INT + (opcode - OP_ISTORE));
    } else if (opcode >= OP_ISTORE_0 && opcode <= OP_ASTORE_3) {
        store_local(verifier, (opcode - OP_ISTORE_0) % 4, KIND_INT + (opcode - OP_ISTORE_0) / 4);
    } else if (opcode == OP_IINC) {
        load_local(verifier, slot_operand(at), KIND_INT);
    }
}

static const Constant *constant_operand(const Verifier *verifier, const uint8_t *at) {
    return &verifier->file->constants[*at == OP_LDC ? at[1] : read_u2(at + 1)];
}

static void access_field(Verifier *verifier, const uint8_t *at) {
    Kind kind = kind_of(constant_operand(verifier, at)->descriptor[0]);
    bool puts = *at == OP_PUTSTATIC || *at == OP_PUTFIELD;
    if (puts) pop(verifier, kind);
    if (*at == OP_GETFIELD || *at == OP_PUTFIELD) pop(verifier, KIND_REFERENCE);
    if (!puts) push(verifier, kind);
}

static void invoke(Verifier *verifier, const uint8_t *at) {
    Symbol descriptor = constant_operand(verifier, at)->descriptor;
    uint32_t slots = descriptor_parameter_slots(descriptor), below = slots;
    FOR_EACH_PARAMETER(type, descriptor) {
        expect(verifier, below, kind_of(*type));
        below -= kind_width(kind_of(*type));
    }
    drop(verifier, slots);
    if (*at != OP_INVOKESTATIC && *at != OP_INVOKEDYNAMIC) pop(verifier, KIND_REFERENCE);
    push(verifier, kind_of(*descriptor_result(descriptor)));
}

static void execute(Verifier *verifier, const uint8_t *at) {
    Opcode opcode = *at == OP_WIDE ? at[1] : *at;
    if (effects[opcode]) {
        apply_effect(verifier, effects[opcode]);
        use_local(verifier, opcode, at);
        return;
    }
    switch (opcode) {
    case OP_LDC:
    case OP_LDC_W:
    case OP_LDC2_W: push(verifier, kind_of(constant_type(constant_operand(verifier, at)))); break;
    case OP_POP: drop(verifier, 1); break;
    case OP_POP2: drop(verifier, 2); break;
    case OP_DUP:
    case OP_DUP_X1:
    case OP_DUP_X2: duplicate(verifier, 1, opcode - OP_DUP); break;
    case OP_DUP2:
    case OP_DUP2_X1:
    case OP_DUP2_X2: duplicate(verifier, 2, opcode - OP_DUP2); break;
    case OP_SWAP: swap(verifier); break;
    case OP_GETSTATIC:
    case OP_PUTSTATIC:
    case OP_GETFIELD:
    case OP_PUTFIELD: access_field(verifier, at); break;
    case OP_MULTIANEWARRAY:
        for (int i = 0; i < at[3]; i++)
            pop(verifier, KIND_INT);
        push(verifier, KIND_REFERENCE);
        break;
    default: invoke(verifier, at);
    }
}

// Merges the current locals, and a stack, into what is known at the target.
static void flow_with(Verifier *verifier, int64_t target, const uint8_t *stack, uint32_t depth) {
    SlotKinds *kinds = verifier->kinds;
    if (target == kinds->code_length) refuse(verifier, "control falls off the end of the code");
    if (target < 0 || target > kinds->code_length || !kinds->places[target].is_start) {
        refuse(verifier, "the target is not an instruction");
    }
    spend(verifier, kinds->row_length + 1);
    Place *place = &kinds->places[target];
    uint32_t local_count = verifier->code->max_locals;
    uint8_t *row = row_at(kinds, target);
    if (!place->is_reached) {
        memcpy(row, verifier->locals, local_count);
        memcpy(row + local_count, stack, depth);
        place->depth = depth;
        place->is_reached = place->is_pending = true;
    } else if (place->depth != depth || memcmp(row + local_count, stack, depth) != 0) {
        refuse(verifier, "the stack differs from path to path");
    } else {
        for (uint32_t i = 0; i < local_count; i++) {
            if (row[i] == KIND_NONE || row[i] == verifier->locals[i]) continue;
            row[i] = KIND_NONE;
            place->is_pending = true;
        }
    }
    if (place->is_pending && target < verifier->first_pending) verifier->first_pending = target;
}

static void flow_by(Verifier *verifier, int32_t offset) {
    flow_with(verifier, (int64_t)verifier->pc + offset, verifier->stack, verifier->depth);
}

static void flow_to_handlers(Verifier *verifier) {
    static const uint8_t exception[] = {KIND_REFERENCE};
    const Code *code = verifier->code;
    spend(verifier, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (verifier->pc < handler->start || verifier->pc >= handler->end) continue;
        flow_with(verifier, handler->target, exception, 1);
    }
}

// The first case of either kind of switch has its offset 12 bytes into the operands.
static void flow_to_cases(Verifier *verifier, uint32_t length, uint32_t stride) {
    const uint8_t *bytes = verifier->code->bytes;
    uint32_t operands = switch_operands(verifier->pc);
    flow_by(verifier, (int32_t)read_u4(bytes + operands));
    for (uint32_t at = operands + 12; at < verifier->pc + length; at += stride) {
        flow_by(verifier, (int32_t)read_u4(bytes + at));
    }
}

static void flow_to_successors(Verifier *verifier, const uint8_t *at) {
    uint32_t length = instruction_length(verifier->code->bytes, verifier->pc);
    if (*at >= OP_IRETURN && *at <= OP_RETURN) {
        Kind returned = *at == OP_RETURN ? KIND_NONE : KIND_INT + (*at - OP_IRETURN);
        if (returned != kind_of(*descriptor_result(verifier->method->descriptor))) {
            refuse(verifier, "the return does not match the descriptor");
        }
    } else if (*at == OP_TABLESWITCH || *at == OP_LOOKUPSWITCH) {
        flow_to_cases(verifier, length, *at == OP_TABLESWITCH ? 4 : 8);
    } else if (*at == OP_GOTO_W) {
        flow_by(verifier, (int32_t)read_u4(at + 1));
    } else if (*at != OP_ATHROW) {
        if ((*at >= OP_IFEQ && *at <= OP_GOTO) || *at == OP_IFNULL || *at == OP_IFNONNULL) {
            flow_by(verifier, (int16_t)read_u2(at + 1));
        }
        if (*at != OP_GOTO) flow_by(verifier, (int32_t)length);
    }
}

// Returns how many there are.
static uint32_t find_instructions(Verifier *verifier) {
    const Code *code = verifier->code;
    uint32_t count = 0;
    for (uint32_t pc = 0, length; pc < code->length; pc += length) {
        verifier->pc = pc;
        length = instruction_length_within(code->bytes, pc, code->length);
        if (length == 0) refuse(verifier, "unknown or truncated instruction");
        const char *fault = operand_fault(verifier->file, code->bytes, pc);
        if (fault) refuse(verifier, fault);
        verifier->kinds->places[pc] = (Place){.row = count++, .is_start = true};
    }
    return count;
}

static void check_handlers(Verifier *verifier) {
    const Code *code = verifier->code;
    const Place *places = verifier->kinds->places;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        verifier->pc = handler->target;
        need_room(verifier, 1);
        if (!places[handler->start].is_start || !places[handler->target].is_start ||
            (handler->end < code->length && !places[handler->end].is_start)) {
            refuse(verifier, "an exception handler splits an instruction");
        }
    }
}

static void enter_method(Verifier *verifier) {
    uint32_t slot = 0;
    verifier->pc = 0;
    if (!(verifier->method->access & ACC_STATIC)) store_local(verifier, slot++, KIND_REFERENCE);
    FOR_EACH_PARAMETER(type, verifier->method->descriptor) {
        store_local(verifier, slot, kind_of(*type));
        slot += kind_width(kind_of(*type));
    }
    flow_by(verifier, 0);
}

static bool infer_kinds(Verifier *verifier) {
    if (setjmp(verifier->failure)) return false;
    SlotKinds *kinds = verifier->kinds;
    uint64_t table_bytes = (uint64_t)find_instructions(verifier) * kinds->row_length;
    if (table_bytes > MAX_TABLE_BYTES) refuse(verifier, "the method is too large for this VM");
    kinds->rows = NEW_ARRAY(uint8_t, table_bytes);
    check_handlers(verifier);
    enter_method(verifier);
    while (verifier->first_pending < kinds->code_length) {
        uint32_t pc = verifier->pc = verifier->first_pending++;
        spend(verifier, 1);
        if (!kinds->places[pc].is_pending) continue;
        kinds->places[pc].is_pending = false;
        verifier->depth = kinds->places[pc].depth;
        memcpy(verifier->locals, row_at(kinds, pc), kinds->row_length);
        flow_to_handlers(verifier);
        execute(verifier, verifier->code->bytes + pc);
        flow_to_successors(verifier, verifier->code->bytes + pc);
    }
    return true;
}

SlotKinds *verify_method(const ClassFile *file, const MethodInfo *method, ClassFileError *error) {
    const Code *code = method->code;
    SlotKinds *kinds = must_calloc(1, sizeof(SlotKinds) + code->length * sizeof(Place));
    kinds->code_length = code->length;
    kinds->row_length = code->max_locals + code->max_stack;
    uint8_t *row = NEW_ARRAY(uint8_t, kinds->row_length);
    Verifier verifier = {.file = file,
                         .method = method,
                         .code = code,
                         .kinds = kinds,
                         .locals = row,
                         .stack = row + code->max_locals,
                         .error = error};
    bool verified = infer_kinds(&verifier);
    free(row);
    if (verified) return kinds;
    slot_kinds_free(kinds);
    return NULL;
}

void slot_kinds_free(SlotKinds *kinds) {
    if (kinds) free(kinds->rows);
    free(kinds);
}

const uint8_t *slot_kinds_at(const SlotKinds *kinds, uint32_t pc) {
    return pc < kinds->code_length && kinds->places[pc].is_reached ? row_at(kinds, pc) : NULL;
}
