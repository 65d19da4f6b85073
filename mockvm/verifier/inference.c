// Verification by type inference (JVMS 4.10.2), for classes with no StackMapTable. Each place where
// paths join keeps the types that all paths so far have in common. The code after it is followed
// again whenever those change, until nothing does.
#include "classfile/operands.h"
#include "verifier/internal.h"

typedef struct {
    Verifier *verifier;
    bool *is_join, *is_pending; // by offset
    uint32_t first_pending;     // no join before it is pending
} Flow;

static bool uses_subroutines(const Verifier *verifier) {
    const Code *code = verifier->code;
    for (uint32_t pc = 0; pc < code->length; pc += instruction_length(code->bytes, pc)) {
        if (code->bytes[pc] == OP_JSR || code->bytes[pc] == OP_JSR_W) return true;
    }
    return false;
}

// Also makes the checks that apply to dead code.
static void find_joins(Flow *flow) {
    Verifier *verifier = flow->verifier;
    const Code *code = verifier->code;
    for (uint32_t pc = 0; pc < code->length; pc += instruction_length(code->bytes, pc)) {
        verifier->pc = pc;
        const char *fault = operand_fault(verifier->file, code->bytes, pc);
        if (fault) refuse_code(verifier, "%s", fault);
        LocalUse use = local_use(code->bytes + pc);
        if (use.slot + kind_width(use.kind) > code->max_locals)
            refuse_code(verifier, "local %u is past max_locals", use.slot);
        for (uint32_t i = 0, count = jump_count(code->bytes, pc); i < count; i++) {
            int64_t target = (int64_t)pc + jump_offset(code->bytes, pc, i);
            if (!starts_instruction(verifier, target))
                refuse_code(verifier, "the target is not an instruction");
            flow->is_join[target] = true;
        }
    }
    for (uint32_t i = 0; i < code->handler_count; i++)
        flow->is_join[code->handlers[i].target] = true;
    flow->is_join[0] = true;
}

static void copy_state(State *to, const State *from) {
    memcpy(to->locals, from->locals, from->local_count * sizeof(Type));
    memcpy(to->stack, from->stack, from->depth * sizeof(Type));
    to->local_count = from->local_count;
    to->depth = from->depth;
    to->this_is_uninitialized = from->this_is_uninitialized;
}

// Says whether any changed.
static bool merge_types(Verifier *verifier, Type *known, const Type *arriving, uint32_t count) {
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        Type common = common_type(verifier, known[i], arriving[i]);
        // The second halves of a long and of a double look alike.
        if (common.tag == TYPE_SECOND_HALF && !is_wide(known[i - 1])) common.tag = TYPE_TOP;
        changed |= !same_type(common, known[i]);
        known[i] = common;
    }
    return changed;
}

static bool merge_state(Verifier *verifier, State *known, const State *arriving) {
    if (known->depth != arriving->depth)
        refuse_code(verifier, "the stack's depth differs from path to path");
    bool changed = merge_types(verifier, known->stack, arriving->stack, known->depth);
    for (uint32_t i = 0; i < known->depth; i++) {
        if (known->stack[i].tag == TYPE_TOP)
            refuse_code(verifier, "operand %u differs from path to path", i);
    }
    changed |= merge_types(verifier, known->locals, arriving->locals, known->local_count);
    changed |= arriving->this_is_uninitialized && !known->this_is_uninitialized;
    known->this_is_uninitialized |= arriving->this_is_uninitialized;
    return changed;
}

// In a loop, one `new` makes many objects, which must not pass for one another.
static void forget_new_objects(Verifier *verifier, State *known) {
    for (uint32_t i = 0; i < known->depth; i++) {
        if (known->stack[i].tag == TYPE_UNINITIALIZED)
            refuse_code(verifier, "an uninitialized object is carried back by a jump");
    }
    for (uint32_t i = 0; i < known->local_count; i++) {
        if (known->locals[i].tag == TYPE_UNINITIALIZED) known->locals[i] = (Type){.tag = TYPE_TOP};
    }
}

static void flow_to(Flow *flow, const State *state, uint32_t target) {
    Verifier *verifier = flow->verifier;
    State *known = verifier->joins[target];
    spend_work(verifier, state->local_count + state->depth + 1);
    if (!known) {
        known = verifier->joins[target] = take_memory(verifier, 1, sizeof(State));
        known->locals = take_memory(verifier, state->local_count + state->depth, sizeof(Type));
        known->stack = known->locals + state->local_count;
        copy_state(known, state);
    } else if (!merge_state(verifier, known, state)) {
        return;
    }
    if (target < verifier->pc) forget_new_objects(verifier, known);
    flow->is_pending[target] = true;
    if (target < flow->first_pending) flow->first_pending = target;
}

static void flow_to_handlers(Flow *flow) {
    Verifier *verifier = flow->verifier;
    const Code *code = verifier->code;
    spend_work(verifier, code->handler_count + 1);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (verifier->pc < handler->start || verifier->pc >= handler->end) continue;
        if (code->max_stack == 0) refuse_code(verifier, "the operand stack outgrows max_stack");
        Type caught = caught_type(verifier, handler);
        State thrown = verifier->state;
        thrown.stack = &caught;
        thrown.depth = 1;
        flow_to(flow, &thrown, handler->target);
    }
}

// Follows the code from one join, up to the next or to where control does not go on.
static void follow_from(Flow *flow, uint32_t pc) {
    Verifier *verifier = flow->verifier;
    const Code *code = verifier->code;
    State *state = &verifier->state;
    spend_work(verifier, state->local_count);
    memset(state->locals, 0, state->local_count * sizeof(Type));
    copy_state(state, verifier->joins[pc]);
    do {
        verifier->pc = pc;
        flow_to_handlers(flow);
        apply_instruction(verifier);
        // A constructor that throws may have initialized its object, or not.
        if (code->bytes[pc] == OP_INVOKESPECIAL) flow_to_handlers(flow);
        for (uint32_t i = 0, count = jump_count(code->bytes, pc); i < count; i++)
            flow_to(flow, state, pc + jump_offset(code->bytes, pc, i));
        if (!falls_through(code->bytes[pc])) return;
        pc += instruction_length(code->bytes, pc);
        if (pc == code->length) refuse_code(verifier, "control falls off the end of the code");
    } while (!flow->is_join[pc]);
    flow_to(flow, state, pc);
}

void infer_types(Verifier *verifier) {
    // The interpreter cannot run such a method, and says so if it is called. The others may run.
    if (uses_subroutines(verifier)) return;
    uint32_t length = verifier->code->length;
    Flow flow = {.verifier = verifier,
                 .is_join = take_memory(verifier, length, sizeof(bool)),
                 .is_pending = take_memory(verifier, length, sizeof(bool))};
    find_joins(&flow);
    check_handler_table(verifier);
    verifier->pc = 0;
    flow_to(&flow, &verifier->state, 0);
    while (flow.first_pending < length) {
        uint32_t pc = flow.first_pending++;
        spend_work(verifier, 1);
        if (!flow.is_pending[pc]) continue;
        flow.is_pending[pc] = false;
        follow_from(&flow, pc);
    }
}
