// The life of a frame, from entry to exit. After anything that may have let another thread run, the
// loop starts over from the top frame, which is how a debugger's requests take effect.
#include "runtime/calls.h"

#include "classfile/opcodes.h"
#include "runtime/exceptions.h"
#include "runtime/frames.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/interpreter.h"
#include "runtime/intrinsics.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/unwinding.h"
#include "sched/sched.h"

// One call from C, which lasts until its first frame is left.
typedef struct {
    Context *context;
    Value result;
    bool ended;
} Run;

static Request request_for(const Context *context, const Frame *frame) {
    return context->request_depth == frame->depth ? context->request : REQUEST_NONE;
}

static void obey_stop(Context *context, const Frame *frame) {
    if (!context->stop || frame->depth > context->stop_depth) return;
    context->exception = context->stop;
    context->stop = context->reported = NULL;
}

// PopFrame: the caller is left before its call, with the arguments as the callee changed them.
static void drop_frame(Context *context, const Frame *frame) {
    Frame *caller = frame->caller;
    int count = frame->method->argument_slots, first = frame_slot_count(caller) - count;
    for (int i = 0; i < count; i++) {
        if (frame_slot_kind(frame, i) == frame_slot_kind(caller, first + i))
            caller->slots[first + i] = frame->slots[i];
    }
    context->exception = context->reported = NULL;
    context_pop(context);
}

static void send_exit_events(Context *context, const Frame *frame, Value result) {
    bool by_exception = context->exception, was_reported = context->reported == context->exception;
    Object *returned = frame->method->result_kind == KIND_REFERENCE ? result.ref : NULL;
    HOLD(context, returned);
    NOTIFY(method_exit, context, by_exception, result);
    if (frame->wants_pop_event && request_for(context, frame) != REQUEST_POP)
        NOTIFY(frame_pop, context, by_exception);
    if (was_reported) context->reported = context->exception;
}

static void leave_frame(Run *run, Frame *frame, Value result) {
    Context *context = run->context;
    const Method *method = frame->method;
    result = context->exception ? VOID_VALUE : value_narrow(result, method->result_type);
    if (frame->stage == FRAME_RUNNING && (vm_events.method_exit || frame->wants_pop_event)) {
        send_exit_events(context, frame, result);
        if (request_for(context, frame) == REQUEST_POP) {
            drop_frame(context, frame);
            return;
        }
        if (request_for(context, frame) == REQUEST_RETURN) {
            result = value_narrow(context->early_result, method->result_type);
            context->exception = context->reported = NULL;
        }
    }
    Frame *caller = frame->caller;
    run->ended = frame->called_from_c;
    run->result = result;
    context_pop(context);
    if (!run->ended && !context->exception) frame_finish_call(caller, method, result);
}

static void enter_frame(Context *context, Frame *frame) {
    if (frame->stage == FRAME_LOCKING) {
        frame->has_locked = true;
        if (!vm_hooks.monitor_enter(context, frame->lock)) return;
    }
    frame->stage = FRAME_RUNNING;
    if (++frame->method->call_count == HOT_CALL_COUNT) NOTIFY(method_hot, context, frame->method);
    NOTIFY(method_entry, context);
}

static void run_jni_method(Run *run, Frame *frame) {
    Context *context = run->context;
    context->reported = NULL;
    Value result = vm_hooks.call_native(context, frame);
    obey_stop(context, frame);
    // An exception that the method cleared counts as caught once Java code runs again.
    bool cleared = !context->exception && context->reported;
    leave_frame(run, frame, result);
    if (!cleared || run->ended) return;
    context->reported = NULL;
    NOTIFY(exception_catch, context, NULL);
}

static void run_native(Run *run, Frame *frame) {
    Method *method = frame->method;
    if (!method->intrinsic && !method->native_code) method->intrinsic = find_intrinsic(method);
    if (!method->intrinsic || method->native_code) {
        run_jni_method(run, frame);
        return;
    }
    Value result = method->intrinsic(run->context, frame->slots);
    if (run->context->unmounting) return;
    obey_stop(run->context, frame);
    leave_frame(run, frame, result);
}

static void send_instruction_events(Context *context, Frame *frame) {
    frame->events_sent = true;
    NOTIFY(single_step, context);
    const uint8_t *breakpoints = frame->method->breakpoints;
    if (breakpoints && breakpoints[frame->pc] && !request_for(context, frame))
        NOTIFY(breakpoint, context);
}

static void run_bytecode(Run *run, Frame *frame) {
    bool watched = vm_events.single_step || frame->method->breakpoints;
    if (sched_steps_left <= 0) {
        vm_hooks.preempt(run->context);
    } else if (watched && !frame->events_sent) {
        send_instruction_events(run->context, frame);
    } else {
        frame->events_sent = false;
        if (run_simple_instructions(run->context, watched ? 1 : sched_steps_left)) return;
        frame = run->context->top;
        const Method *method = frame->method;
        uint8_t opcode = method->code->bytes[frame->pc];
        if (opcode >= OP_IRETURN && opcode <= OP_RETURN) {
            leave_frame(run, frame,
                        opcode == OP_RETURN ? VOID_VALUE
                                            : frame->sp[-kind_width(method->result_kind)]);
        } else {
            run_instruction(run->context, frame);
        }
    }
}

static void obey_request(Run *run, Frame *frame) {
    Context *context = run->context;
    if (context->request == REQUEST_POP) {
        drop_frame(context, frame);
        return;
    }
    context->request = REQUEST_NONE;
    context->exception = context->reported = NULL;
    leave_frame(run, frame, context->early_result);
}

static void run_frames(Run *run) {
    Context *context = run->context;
    while (!run->ended && !context->unmounting) {
        Frame *frame = context->top;
        bool has_code = frame->method->code;
        if (has_code) obey_stop(context, frame);
        if (request_for(context, frame)) {
            obey_request(run, frame);
        } else if (context->exception) {
            if (has_code && (report_exception(context) || catch_exception(context, frame)))
                continue;
            leave_frame(run, frame, VOID_VALUE);
        } else if (frame->stage != FRAME_RUNNING) {
            enter_frame(context, frame);
        } else if (has_code) {
            run_bytecode(run, frame);
        } else {
            run_native(run, frame);
        }
    }
}

bool context_continue(Context *context) {
    Run run = {.context = context};
    if (context->unmounting) {
        // The operation that unmounted must end before anything else happens to its frame.
        Frame *frame = context->top;
        context->unmounting = false;
        if (frame->stage == FRAME_LOCKING) {
            enter_frame(context, frame);
        } else if (frame->method->code) {
            run_instruction(context, frame);
        } else {
            run_native(&run, frame);
        }
    }
    run_frames(&run);
    return run.ended;
}

// Asking the host about the C stack is slow the first time, and a few nested calls always fit.
enum { UNCHECKED_NESTING = 16 };

Value call_method(Context *context, Method *method, const Value *arguments) {
    ASSERT_MAY_PAUSE();
    INVARIANT(!context->exception, "Java code is called with no exception pending");
    Run run = {.context = context};
    if (context->pins >= UNCHECKED_NESTING && c_stack_is_nearly_full()) {
        throw_new(context, "java/lang/StackOverflowError", NULL);
        return VOID_VALUE;
    }
    context->stack_left -= CALL_FROM_C_PRICE;
    Frame *frame = context_push(context, method, arguments);
    if (frame) {
        frame->called_from_c = true;
        context->pins++;
        run_frames(&run);
        context->pins--;
    }
    context->stack_left += CALL_FROM_C_PRICE;
    return run.result;
}

Value call_virtual(Context *context, Method *method, const Value *arguments) {
    Method *target = select_method(context, arguments[0].ref->class, method);
    return target ? call_method(context, target, arguments) : VOID_VALUE;
}

// Keeps the references among a call's arguments alive, from `type` on, while the object is made.
static Object *allocate_holding(Context *context, Class *class, const char *type,
                                const Value *argument) {
    if (*type == ')')
        return initialize_class(context, class) ? allocate_object(context, class) : NULL;
    Kind kind = kind_of(*type);
    Object *object = kind == KIND_REFERENCE ? argument->ref : NULL;
    HOLD(context, object);
    return allocate_holding(context, class, descriptor_skip(type), argument + kind_width(kind));
}

Object *construct(Context *context, Method *constructor, Value *arguments) {
    Object *object =
        allocate_holding(context, constructor->class, constructor->descriptor + 1, arguments + 1);
    if (!object) return NULL;
    HOLD(context, object);
    arguments[0].ref = object;
    call_method(context, constructor, arguments);
    return context->exception ? NULL : object;
}
