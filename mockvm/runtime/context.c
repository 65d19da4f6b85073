#include "runtime/context.h"

#include "runtime/exceptions.h"
#include "runtime/frames.h"
#include "runtime/hooks.h"
#include "runtime/members.h"
#include "sched/sched.h"

void hold_variable(Held *held, Context *context, Object **variable) {
    *held = (Held){context, variable, context->held};
    context->held = held;
}

void release_held(Held *held) {
    INVARIANT(held->context->held == held,
              "variables are released in the reverse order of holding");
    held->context->held = held->next;
}

Frame *context_frame(const Context *context, int depth) {
    if (depth < 0) return NULL;
    Frame *frame = context->top;
    while (frame && depth-- > 0)
        frame = frame->caller;
    return frame;
}

int frame_local_count(const Frame *frame) {
    return frame->method->code ? frame->method->code->max_locals : frame->method->argument_slots;
}

int frame_slot_count(const Frame *frame) {
    return frame->sp - frame->slots;
}

static Kind argument_kind(const Method *method, int slot) {
    if (!(method->access & ACC_STATIC) && slot-- == 0) return KIND_REFERENCE;
    FOR_EACH_PARAMETER(type, method->descriptor) {
        if (slot == 0) return kind_of(*type);
        slot -= kind_width(kind_of(*type));
    }
    return KIND_NONE;
}

Kind frame_slot_kind(const Frame *frame, int slot) {
    if (slot < 0 || slot >= frame_slot_count(frame)) return KIND_NONE;
    if (!frame->method->code) return argument_kind(frame->method, slot);
    return slot_kinds_at(method_kinds(frame->method, NULL), frame->pc)[slot];
}

bool frame_can_be_retried(const Frame *frame) {
    return frame->method->code && !frame->called_from_c;
}

void context_request_pop(Context *context) {
    context->request = REQUEST_POP;
    context->request_depth = context->top->depth;
}

void context_request_return(Context *context, Value result) {
    context->request = REQUEST_RETURN;
    context->request_depth = context->top->depth;
    context->early_result = result;
}

void context_request_stop(Context *context, Object *exception) {
    context->stop = exception;
    context->stop_depth = context->top ? context->top->depth : 1;
}

static bool can_call(Context *context, Method *method) {
    ClassFileError error;
    if (context->stack_left < frame_price(method)) {
        throw_new(context, "java/lang/StackOverflowError", NULL);
    } else if (method->access & ACC_ABSTRACT) {
        throw_new(context, "java/lang/AbstractMethodError", "%s", method_title(method));
    } else if (method->code && !method->kinds && !method_kinds(method, &error)) {
        throw_class_file_error(context, method_title(method), &error);
    } else {
        return true;
    }
    return false;
}

Frame *context_push(Context *context, Method *method, const Value *arguments) {
    ASSERT_BATON();
    if (!can_call(context, method)) return NULL;
    Frame *frame = frame_open(context, method, arguments);
    if (method->access & ACC_SYNCHRONIZED) {
        frame->stage = FRAME_LOCKING;
        frame->lock = method->access & ACC_STATIC ? method->class->mirror : arguments[0].ref;
    }
    return frame;
}

void context_pop(Context *context) {
    Frame *frame = context->top;
    if (frame->wants_pop_event) UNDISTURBED(NOTIFY(frame_dropped, context));
    if (frame->has_locked) vm_hooks.release_frame_monitors(context, frame);
    if (context->request_depth == frame->depth) context->request = REQUEST_NONE;
    frame_close(context, frame);
}
