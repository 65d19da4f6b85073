#include "runtime/unwinding.h"

#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/resolve.h"

// A catch type that cannot be loaded catches nothing.
static bool catches(Context *context, Version *version, const Handler *handler) {
    if (!handler->catch_type) return true;
    Object *exception = take_exception(context);
    HOLD(context, exception);
    const Class *class = resolve_class(context, version, handler->catch_type);
    context->exception = context->reported = exception;
    return class && is_instance(exception, class);
}

static const Handler *find_handler(Context *context, const Frame *frame) {
    const Code *code = frame->method->code;
    Version *version = frame->method->version;
    for (uint32_t i = 0; code && frame->stage == FRAME_RUNNING && i < code->handler_count; i++) {
        const Handler *handler = &code->handlers[i];
        if (frame->pc >= handler->start && frame->pc < handler->end &&
            catches(context, version, handler))
            return handler;
    }
    return NULL;
}

bool report_exception(Context *context) {
    if (context->reported == context->exception) return false;
    context->reported = context->exception;
    if (!vm_events.exception) return false;
    const Frame *frame = context->top;
    const Handler *handler = NULL;
    while (frame && !(handler = find_handler(context, frame)))
        frame = frame->caller;
    NOTIFY(exception, context, context->exception, handler ? frame->method : NULL,
           handler ? handler->target : 0);
    context->reported = context->exception;
    return true;
}

bool catch_exception(Context *context, Frame *frame) {
    const Handler *handler = find_handler(context, frame);
    if (!handler) return false;
    Object *exception = take_exception(context);
    context->reported = NULL;
    frame->pc = handler->target;
    frame->events_sent = false;
    frame->sp = frame->slots + frame_local_count(frame);
    *frame->sp++ = REF_VALUE(exception);
    NOTIFY(exception_catch, context, exception);
    return true;
}
