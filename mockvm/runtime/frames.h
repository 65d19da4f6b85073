// The steps of every call, for the interpreter's inner loop as well as for calls.c.
#pragma once

#include "classfile/opcodes.h"
#include "runtime/context.h"
#include "runtime/stack_size.h"
#include "util/pool.h"

static inline size_t frame_size(const Method *method) {
    return sizeof(Frame) + method->frame_slots * sizeof(Value);
}

static inline int32_t frame_price(const Method *method) {
    return FRAME_PRICE + method->frame_slots * SLOT_PRICE;
}

// Makes no check: see context_push.
static inline Frame *frame_open(Context *context, Method *method, const Value *arguments) {
    const Code *code = method->code;
    int count = method->argument_slots, locals = code ? code->max_locals : count;
    Frame *frame = pool_take(frame_size(method));
    context->stack_left -= frame_price(method);
    *frame = (Frame){.caller = context->top,
                     .method = method,
                     .sp = frame->slots + locals,
                     .depth = context_depth(context) + 1,
                     .stage = FRAME_ENTERING};
    for (int i = 0; i < locals; i++)
        frame->slots[i] = i < count ? arguments[i] : VOID_VALUE;
    return context->top = frame;
}

// Removes the top frame, and tells nobody: see context_pop.
static inline void frame_close(Context *context, Frame *frame) {
    context->top = frame->caller;
    context->stack_left += frame_price(frame->method);
    pool_give_back(frame, frame_size(frame->method));
}

// Puts the result in the place of the arguments, and moves past the call.
static inline void frame_finish_call(Frame *caller, const Method *callee, Value result) {
    caller->sp -= callee->argument_slots;
    if (callee->result_kind != KIND_NONE) *caller->sp = result;
    caller->sp += kind_width(callee->result_kind);
    caller->pc += caller->method->code->bytes[caller->pc] < OP_INVOKEINTERFACE ? 3 : 5;
}
