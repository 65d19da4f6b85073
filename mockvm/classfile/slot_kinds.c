#include "classfile/slot_kinds.h"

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
} Inference;

static _Noreturn void refuse(Inference *inference, const char *reason) {
    ClassFileError *error = inference->error;
    error->kind = CLASS_FILE_UNVERIFIABLE;
    snprintf(error->message, sizeof error->message, "%s, at offset %u of %s.%s%s", reason,
             inference->pc, inference->file->name, inference->method->name,
             inference->method->descriptor);
    longjmp(inference->failure, 1);
}

static void spend(Inference *inference, uint32_t work) {
    inference->work += work;
    if (inference->work > MAX_WORK) refuse(inference, "the method is too complex for this VM");
}

static uint8_t *row_at(const SlotKinds *kinds, uint32_t pc) {
    return kinds->rows + (size_t)kinds->places[pc].row * kinds->row_length;
}

static Kind kind_of_letter(char letter) {
    return letter == 'A' ? KIND_REFERENCE : kind_of(letter);
}

static void need_room(Inference *inference, uint32_t slots) {
    if (inference->depth + slots > inference->code->max_stack) refuse(inference, "stack overflow");
}

// The slot that is `slots` below the top, which must not be the second half of a value.
static uint8_t *value_below(Inference *inference, uint32_t slots) {
    if (inference->depth < slots) refuse(inference, "stack underflow");
    uint8_t *value = inference->stack + inference->depth - slots;
    if (slots && *value == KIND_NONE) refuse(inference, "a long or a double is split");
    return value;
}

static void push(Inference *inference, Kind kind) {
    if (kind == KIND_NONE) return;
    need_room(inference, kind_width(kind));
    inference->stack[inference->depth] = kind;
    inference->depth += kind_width(kind);
}

static void drop(Inference *inference, uint32_t slots) {
    memset(value_below(inference, slots), KIND_NONE, slots);
    inference->depth -= slots;
}

static void expect(Inference *inference, uint32_t slots_below, Kind kind) {
    if (*value_below(inference, slots_below) != kind) refuse(inference, "wrong type on the stack");
}

static void pop(Inference *inference, Kind kind) {
    expect(inference, kind_width(kind), kind);
    drop(inference, kind_width(kind));
}

// Copies the top `slots` to below the `skipped` ones under them.
static void duplicate(Inference *inference, uint32_t slots, uint32_t skipped) {
    uint8_t *top = value_below(inference, slots), *bottom = value_below(inference, slots + skipped);
    need_room(inference, slots);
    memmove(bottom + slots, bottom, slots + skipped);
    memcpy(bottom, top + slots, slots);
    inference->depth += slots;
}

static void swap(Inference *inference) {
    uint8_t *upper = value_below(inference, 1), *lower = value_below(inference, 2), kind = *upper;
    *upper = *lower;
    *lower = kind;
}

static void apply_effect(Inference *inference, const char *effect) {
    const char *arrow = effect;
    while (*arrow != '>')
        arrow++;
    for (const char *popped = arrow; popped > effect;)
        pop(inference, kind_of_letter(*--popped));
    if (arrow[1]) push(inference, kind_of_letter(arrow[1]));
}

static void load_local(Inference *inference, uint32_t slot, Kind kind) {
    if (slot >= inference->code->max_locals || inference->locals[slot] != kind) {
        refuse(inference, "the local does not hold the right type");
    }
}

static void store_local(Inference *inference, uint32_t slot, Kind kind) {
    uint8_t *locals = inference->locals;
    if (slot + kind_width(kind) > inference->code->max_locals) refuse(inference, "no such local");
    if (slot > 0 && kind_width(locals[slot - 1]) == 2) locals[slot - 1] = KIND_NONE;
    locals[slot + kind_width(kind) - 1] = KIND_NONE;
    locals[slot] = kind;
}

static void use_local(Inference *inference, const uint8_t *at) {
    LocalUse use = local_use(at);
    if (use.stores) {
        store_local(inference, use.slot, use.kind);
    } else if (use.kind != KIND_NONE) {
        load_local(inference, use.slot, use.kind);
    }
}

static const Constant *constant_operand(const Inference *inference, const uint8_t *at) {
    return &inference->file->constants[*at == OP_LDC ? at[1] : read_u2(at + 1)];
}

static void access_field(Inference *inference, const uint8_t *at) {
    Kind kind = kind_of(constant_operand(inference, at)->descriptor[0]);
    bool puts = *at == OP_PUTSTATIC || *at == OP_PUTFIELD;
    if (puts) pop(inference, kind);
    if (*at == OP_GETFIELD || *at == OP_PUTFIELD) pop(inference, KIND_REFERENCE);
    if (!puts) push(inference, kind);
}

static void invoke(Inference *inference, const uint8_t *at) {
    Symbol descriptor = constant_operand(inference, at)->descriptor;
    uint32_t slots = descriptor_parameter_slots(descriptor), below = slots;
    FOR_EACH_PARAMETER(type, descriptor) {
        expect(inference, below, kind_of(*type));
        below -= kind_width(kind_of(*type));
    }
    drop(inference, slots);
    if (*at != OP_INVOKESTATIC && *at != OP_INVOKEDYNAMIC) pop(inference, KIND_REFERENCE);
    push(inference, kind_of(*descriptor_result(descriptor)));
}

static void execute(Inference *inference, const uint8_t *at) {
    Opcode opcode = *at == OP_WIDE ? at[1] : *at;
    if (opcode_effect(opcode)) {
        apply_effect(inference, opcode_effect(opcode));
        use_local(inference, at);
        return;
    }
    switch (opcode) {
    case OP_LDC:
    case OP_LDC_W:
    case OP_LDC2_W: push(inference, kind_of(constant_type(constant_operand(inference, at)))); break;
    case OP_POP: drop(inference, 1); break;
    case OP_POP2: drop(inference, 2); break;
    case OP_DUP:
    case OP_DUP_X1:
    case OP_DUP_X2: duplicate(inference, 1, opcode - OP_DUP); break;
    case OP_DUP2:
    case OP_DUP2_X1:
    case OP_DUP2_X2: duplicate(inference, 2, opcode - OP_DUP2); break;
    case OP_SWAP: swap(inference); break;
    case OP_GETSTATIC:
    case OP_PUTSTATIC:
    case OP_GETFIELD:
    case OP_PUTFIELD: access_field(inference, at); break;
    case OP_MULTIANEWARRAY:
        for (int i = 0; i < at[3]; i++)
            pop(inference, KIND_INT);
        push(inference, KIND_REFERENCE);
        break;
    default: invoke(inference, at);
    }
}

// Merges the current locals, and a stack, into what is known at the target.
static void flow_with(Inference *inference, int64_t target, const uint8_t *stack, uint32_t depth) {
    SlotKinds *kinds = inference->kinds;
    if (target == kinds->code_length) refuse(inference, "control falls off the end of the code");
    if (target < 0 || target > kinds->code_length || !kinds->places[target].is_start) {
        refuse(inference, "the target is not an instruction");
    }
    spend(inference, kinds->row_length + 1);
    Place *place = &kinds->places[target];
    uint32_t local_count = inference->code->max_locals;
    uint8_t *row = row_at(kinds, target);
    if (!place->is_reached) {
        memcpy(row, inference->locals, local_count);
        memcpy(row + local_count, stack, depth);
        place->depth = depth;
        place->is_reached = place->is_pending = true;
    } else if (place->depth != depth) {
        refuse(inference, "the stack differs from path to path");
    } else {
        for (uint32_t i = 0; i < local_count + depth; i++) {
            uint8_t arriving = i < local_count ? inference->locals[i] : stack[i - local_count];
            if (row[i] == KIND_NONE || row[i] == arriving) continue;
            row[i] = KIND_NONE;
            place->is_pending = true;
        }
    }
    if (place->is_pending && target < inference->first_pending) inference->first_pending = target;
}

static void flow_by(Inference *inference, int32_t offset) {
    flow_with(inference, (int64_t)inference->pc + offset, inference->stack, inference->depth);
}

static void flow_to_handlers(Inference *inference) {
    static const uint8_t exception[] = {KIND_REFERENCE};
    const Code *code = inference->code;
    spend(inference, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (inference->pc < handler->start || inference->pc >= handler->end) continue;
        flow_with(inference, handler->target, exception, 1);
    }
}

static void flow_to_successors(Inference *inference, const uint8_t *at) {
    const uint8_t *bytes = inference->code->bytes;
    if (*at >= OP_IRETURN && *at <= OP_RETURN) {
        Kind returned = *at == OP_RETURN ? KIND_NONE : KIND_INT + (*at - OP_IRETURN);
        if (returned != kind_of(*descriptor_result(inference->method->descriptor))) {
            refuse(inference, "the return does not match the descriptor");
        }
    }
    for (uint32_t i = 0, count = jump_count(bytes, inference->pc); i < count; i++)
        flow_by(inference, jump_offset(bytes, inference->pc, i));
    if (falls_through(*at)) flow_by(inference, (int32_t)instruction_length(bytes, inference->pc));
}

// Returns how many there are.
static uint32_t find_instructions(Inference *inference) {
    const Code *code = inference->code;
    uint32_t count = 0;
    for (uint32_t pc = 0, length; pc < code->length; pc += length) {
        inference->pc = pc;
        length = instruction_length_within(code->bytes, pc, code->length);
        if (length == 0) refuse(inference, "unknown or truncated instruction");
        const char *fault = operand_fault(inference->file, code->bytes, pc);
        if (fault) refuse(inference, fault);
        inference->kinds->places[pc] = (Place){.row = count++, .is_start = true};
    }
    return count;
}

static void check_handlers(Inference *inference) {
    const Code *code = inference->code;
    const Place *places = inference->kinds->places;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        inference->pc = handler->target;
        need_room(inference, 1);
        if (!places[handler->start].is_start || !places[handler->target].is_start ||
            (handler->end < code->length && !places[handler->end].is_start)) {
            refuse(inference, "an exception handler splits an instruction");
        }
    }
}

static void enter_method(Inference *inference) {
    uint32_t slot = 0;
    inference->pc = 0;
    if (!(inference->method->access & ACC_STATIC)) store_local(inference, slot++, KIND_REFERENCE);
    FOR_EACH_PARAMETER(type, inference->method->descriptor) {
        store_local(inference, slot, kind_of(*type));
        slot += kind_width(kind_of(*type));
    }
    flow_by(inference, 0);
}

static bool infer_kinds(Inference *inference) {
    if (setjmp(inference->failure)) return false;
    SlotKinds *kinds = inference->kinds;
    uint64_t table_bytes = (uint64_t)find_instructions(inference) * kinds->row_length;
    if (table_bytes > MAX_TABLE_BYTES) refuse(inference, "the method is too large for this VM");
    kinds->rows = NEW_ARRAY(uint8_t, table_bytes);
    check_handlers(inference);
    enter_method(inference);
    while (inference->first_pending < kinds->code_length) {
        uint32_t pc = inference->pc = inference->first_pending++;
        spend(inference, 1);
        if (!kinds->places[pc].is_pending) continue;
        kinds->places[pc].is_pending = false;
        inference->depth = kinds->places[pc].depth;
        memcpy(inference->locals, row_at(kinds, pc), kinds->row_length);
        flow_to_handlers(inference);
        execute(inference, inference->code->bytes + pc);
        flow_to_successors(inference, inference->code->bytes + pc);
    }
    return true;
}

SlotKinds *infer_slot_kinds(const ClassFile *file, const MethodInfo *method,
                            ClassFileError *error) {
    const Code *code = method->code;
    SlotKinds *kinds = must_calloc(1, sizeof(SlotKinds) + code->length * sizeof(Place));
    kinds->code_length = code->length;
    kinds->row_length = code->max_locals + code->max_stack;
    uint8_t *row = NEW_ARRAY(uint8_t, kinds->row_length);
    Inference inference = {.file = file,
                           .method = method,
                           .code = code,
                           .kinds = kinds,
                           .locals = row,
                           .stack = row + code->max_locals,
                           .error = error};
    bool is_safe = infer_kinds(&inference);
    free(row);
    if (is_safe) return kinds;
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
