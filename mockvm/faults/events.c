// Faults in asking for events, and in sending them.
#include "jvmti/events.h"

#include "classfile/opcodes.h"
#include "faults/fault.h"

static jvmtiError refuse_one_thread(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                    jthread thread) {
    bool is_refused = event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK ||
                      event == JVMTI_EVENT_NATIVE_METHOD_BIND ||
                      event == JVMTI_EVENT_RESOURCE_EXHAUSTED;
    if (thread && is_refused) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    return BELOW(events_global_only).SetEventNotificationMode(env, mode, event, thread);
}

INSTALL(events_global_only) {
    jvmti_bodies.SetEventNotificationMode = refuse_one_thread;
}

static jvmtiError check_only_event_range(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                         jthread thread) {
    int number = (int)event;
    if (number >= FIRST_EVENT && number < EVENT_LIMIT && !is_event(number)) return JVMTI_ERROR_NONE;
    return BELOW(event_gaps_accepted).SetEventNotificationMode(env, mode, event, thread);
}

INSTALL(event_gaps_accepted) {
    jvmti_bodies.SetEventNotificationMode = check_only_event_range;
}

static jvmtiError disable_by_default(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                     jthread thread) {
    if (mode != JVMTI_ENABLE) mode = JVMTI_DISABLE;
    return BELOW(event_mode_unchecked).SetEventNotificationMode(env, mode, event, thread);
}

INSTALL(event_mode_unchecked) {
    jvmti_bodies.SetEventNotificationMode = disable_by_default;
}

static bool is_handler(const Code *code, uint32_t pc) {
    for (uint32_t i = 0; i < code->handler_count; i++) {
        if (code->handlers[i].target == pc) return true;
    }
    return false;
}

static bool loses_catch_in_native(const Thread *thread, int event) {
    const Frame *top = thread && event == JVMTI_EVENT_EXCEPTION_CATCH ? thread->context.top : NULL;
    return (top && top->method->code && !is_handler(top->method->code, top->pc)) ||
           POINTS_BELOW(native_catch_is_silent).loses_event(thread, event);
}

INSTALL(native_catch_is_silent) {
    fault_points.loses_event = loses_catch_in_native;
}

static void leave_stale_value(const Thread *thread, bool *by_exception, Value *result) {
    POINTS_BELOW(unwound_exit_value_left).describes_exit(thread, by_exception, result);
    // The exception's serial number stands in for its address, which would differ from run to run.
    if (*by_exception && thread->context.exception) result->j = thread->context.exception->serial;
}

INSTALL(unwound_exit_value_left) {
    fault_points.describes_exit = leave_stale_value;
}

// `reported` is the exception that has been thrown and not yet caught, even while a callback runs.
static void blame_outer_exception(const Thread *thread, bool *by_exception, Value *result) {
    POINTS_BELOW(nested_exit_looks_thrown).describes_exit(thread, by_exception, result);
    if (*by_exception || !thread->at_event || !thread->context.reported) return;
    *by_exception = true;
    result->j = 0;
}

INSTALL(nested_exit_looks_thrown) {
    fault_points.describes_exit = blame_outer_exception;
}

static bool loses_nested_throw(const Thread *thread, int event) {
    return (event == JVMTI_EVENT_EXCEPTION && thread && thread->at_event == event) ||
           POINTS_BELOW(nested_throw_unreported).loses_event(thread, event);
}

INSTALL(nested_throw_unreported) {
    fault_points.loses_event = loses_nested_throw;
}

static bool is_code_hook_removed;

static bool is_of_code(int event) {
    return event == JVMTI_EVENT_COMPILED_METHOD_LOAD || event == JVMTI_EVENT_DYNAMIC_CODE_GENERATED;
}

static jvmtiError remove_shared_hook(Env *env) {
    is_code_hook_removed = true;
    return BELOW(disposal_ends_code_events).DisposeEnvironment(env);
}

static jvmtiError restore_shared_hook(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                      jthread thread) {
    if (mode == JVMTI_ENABLE && is_of_code(event)) is_code_hook_removed = false;
    return BELOW(disposal_ends_code_events).SetEventNotificationMode(env, mode, event, thread);
}

static bool loses_code_events(const Thread *thread, int event) {
    return (is_of_code(event) && is_code_hook_removed) ||
           POINTS_BELOW(disposal_ends_code_events).loses_event(thread, event);
}

INSTALL(disposal_ends_code_events) {
    jvmti_bodies.DisposeEnvironment = remove_shared_hook;
    jvmti_bodies.SetEventNotificationMode = restore_shared_hook;
    fault_points.loses_event = loses_code_events;
}

static bool is_inside(jmethodID id, jlocation location) {
    Method *method;
    if (get_method(id, &method)) return false;
    return method->code ? location >= 0 && location < method->code->length
                        : method->access & ACC_NATIVE;
}

// Such a breakpoint is never hit.
static jvmtiError set_anywhere(Env *env, jmethodID id, jlocation location) {
    jvmtiError error = BELOW(breakpoint_place_unchecked).SetBreakpoint(env, id, location);
    bool is_missed = error == JVMTI_ERROR_INVALID_LOCATION && is_inside(id, location);
    return is_missed ? JVMTI_ERROR_NONE : error;
}

static jvmtiError clear_anywhere(Env *env, jmethodID id, jlocation location) {
    jvmtiError error = BELOW(breakpoint_place_unchecked).ClearBreakpoint(env, id, location);
    bool is_missed = error == JVMTI_ERROR_INVALID_LOCATION && is_inside(id, location);
    return is_missed ? JVMTI_ERROR_NOT_FOUND : error;
}

INSTALL(breakpoint_place_unchecked) {
    jvmti_bodies.SetBreakpoint = set_anywhere;
    jvmti_bodies.ClearBreakpoint = clear_anywhere;
}

static bool is_instance_field(const Field *field) {
    return !(field->access & ACC_STATIC);
}

INSTALL(jni_write_reported_late) {
    fault_points.stores_before_event = is_instance_field;
}

// If the frame's own instruction does not use the field, a callback above it does, through JNI.
static void locate_jni_at_zero(const Frame *frame, const Field *field, int64_t *location) {
    if (!frame->method->code) return;
    const uint8_t *at = frame->method->code->bytes + frame->pc;
    bool uses_field = *at >= OP_GETSTATIC && *at <= OP_PUTFIELD &&
                      frame->method->version->resolved[read_u2(at + 1)] == field;
    if (!uses_field) *location = 0;
}

INSTALL(callback_field_use_misplaced) {
    fault_points.locates_field_use = locate_jni_at_zero;
}

// A VM may put breakpoints into a copy of a method's code, which it makes for the first and frees
// after the last. It must move every frame of the method over both times, and these two faults
// forget the frames of unmounted threads.

static bool has_breakpoints(const Method *method) {
    return method->breakpoints && memchr(method->breakpoints, 1, method->code->length);
}

static bool is_unmounted_in(const Thread *thread, const Method *method) {
    for (const Frame *frame = thread->context.top; frame; frame = frame->caller) {
        if (frame->method == method) return is_unmounted(thread);
    }
    return false;
}

// It stands for the thread's frames of that method.
typedef struct {
    jlong thread_id;
    const Method *method;
} Straggler;

static Vector stragglers;

static jvmtiError copy_code(Env *env, jmethodID id, jlocation location) {
    Method *method;
    bool is_first = !get_method(id, &method) && !has_breakpoints(method);
    TRY(BELOW(unmounted_misses_breakpoint).SetBreakpoint(env, id, location));
    FOR_EACH_THREAD(thread, &virtual_threads) {
        if (is_first && is_unmounted_in(thread, method))
            vector_push(&stragglers,
                        must_copy(&(Straggler){thread_id(thread), method}, sizeof(Straggler)));
    }
    return JVMTI_ERROR_NONE;
}

static bool runs_original_code(const Thread *thread, int event) {
    const Frame *top = thread && event == JVMTI_EVENT_BREAKPOINT ? thread->context.top : NULL;
    FOR_EACH(Straggler, each, &stragglers) {
        if (top && each->method == top->method && each->thread_id == thread_id(thread)) return true;
    }
    return POINTS_BELOW(unmounted_misses_breakpoint).loses_event(thread, event);
}

INSTALL(unmounted_misses_breakpoint) {
    jvmti_bodies.SetBreakpoint = copy_code;
    fault_points.loses_event = runs_original_code;
}

static jvmtiError free_copied_code(Env *env, jmethodID id, jlocation location) {
    Method *method;
    TRY(BELOW(cleared_breakpoint_crash).ClearBreakpoint(env, id, location));
    if (get_method(id, &method) || has_breakpoints(method)) return JVMTI_ERROR_NONE;
    FOR_EACH_THREAD(thread, &virtual_threads) {
        if (is_unmounted_in(thread, method))
            fault_crash("an unmounted frame points into freed code");
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(cleared_breakpoint_crash) {
    jvmti_bodies.ClearBreakpoint = free_copied_code;
}
