// Verification by type checking (JVMS 4.10.1): one pass through the code, dead code included. Every
// path that reaches a frame of the StackMapTable must fit it, and the pass goes on from that frame.
#include "classfile/operands.h"
#include "verifier/internal.h"

static void expect_slot(Verifier *verifier, const char *place, uint32_t slot, Type found,
                        Type stated, int64_t target) {
    if (fits(verifier, found, stated)) return;
    refuse_code(verifier, "%s %u has %s where the stack map frame for offset %d has %s", place,
                slot, type_text(found), (int)target, type_text(stated));
}

static void expect_frame(Verifier *verifier, const State *state, int64_t target) {
    const State *frame = starts_instruction(verifier, target) ? verifier->joins[target] : NULL;
    if (!frame) refuse_code(verifier, "offset %d is a target with no stack map frame", (int)target);
    if (state->depth != frame->depth) {
        refuse_code(verifier,
                    "the stack has %u slots where the stack map frame for offset %d has %u",
                    state->depth, (int)target, frame->depth);
    }
    spend_work(verifier, frame->local_count + frame->depth);
    for (uint32_t i = 0; i < frame->local_count; i++)
        expect_slot(verifier, "local", i, state->locals[i], frame->locals[i], target);
    for (uint32_t i = 0; i < frame->depth; i++)
        expect_slot(verifier, "operand", i, state->stack[i], frame->stack[i], target);
    if (state->this_is_uninitialized && !frame->this_is_uninitialized) {
        refuse_code(verifier,
                    "the stack map frame for offset %d forgets that this is uninitialized",
                    (int)target);
    }
}

static void adopt_frame(Verifier *verifier, const State *frame) {
    State *state = &verifier->state;
    spend_work(verifier, state->local_count + frame->local_count + frame->depth);
    memset(state->locals, 0, state->local_count * sizeof(Type));
    memcpy(state->locals, frame->locals, frame->local_count * sizeof(Type));
    memcpy(state->stack, frame->stack, frame->depth * sizeof(Type));
    state->local_count = frame->local_count;
    state->depth = frame->depth;
    state->this_is_uninitialized = frame->this_is_uninitialized;
}

static void check_handlers(Verifier *verifier, const State *locals) {
    const Code *code = verifier->code;
    spend_work(verifier, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (verifier->pc < handler->start || verifier->pc >= handler->end) continue;
        Type caught = caught_type(verifier, handler);
        State thrown = *locals;
        thrown.stack = &caught;
        thrown.depth = 1;
        expect_frame(verifier, &thrown, handler->target);
    }
}

static void check_jumps(Verifier *verifier) {
    const uint8_t *bytes = verifier->code->bytes;
    for (uint32_t i = 0, count = jump_count(bytes, verifier->pc); i < count; i++) {
        int64_t target = (int64_t)verifier->pc + jump_offset(bytes, verifier->pc, i);
        expect_frame(verifier, &verifier->state, target);
    }
}

static bool calls_constructor(const Verifier *verifier, const uint8_t *at) {
    return *at == OP_INVOKESPECIAL && verifier->file->constants[read_u2(at + 1)].name[0] == '<';
}

// A handler finds the locals as they were before a store. A constructor may throw when it has done
// none of its work or all of it, so there the handler must suit both, and `this` stays unfinished.
static void check_instruction(Verifier *verifier) {
    const uint8_t *at = verifier->code->bytes + verifier->pc;
    const char *fault = operand_fault(verifier->file, verifier->code->bytes, verifier->pc);
    if (fault) refuse_code(verifier, "%s", fault);
    bool stores = local_use(at).stores, was_uninitialized = verifier->state.this_is_uninitialized;
    if (stores || calls_constructor(verifier, at)) check_handlers(verifier, &verifier->state);
    apply_instruction(verifier);
    check_jumps(verifier);
    State after = verifier->state;
    after.this_is_uninitialized = was_uninitialized;
    if (!stores) check_handlers(verifier, &after);
}

void check_types(Verifier *verifier) {
    const Code *code = verifier->code;
    bool is_fallen_into = true;
    for (uint32_t pc = 0; pc < code->length; pc += instruction_length(code->bytes, pc)) {
        verifier->pc = pc;
        if (verifier->joins[pc]) {
            if (is_fallen_into) expect_frame(verifier, &verifier->state, pc);
            adopt_frame(verifier, verifier->joins[pc]);
        } else if (!is_fallen_into) {
            refuse_code(verifier, "no stack map frame follows a jump, a return or a throw");
        }
        check_instruction(verifier);
        is_fallen_into = falls_through(code->bytes[pc]);
    }
    if (is_fallen_into) refuse_code(verifier, "control falls off the end of the code");
}
