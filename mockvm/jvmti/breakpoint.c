// The Breakpoint functions and event. Each environment has breakpoints of its own.
#include "jvmti/breakpoint.h"

#include "classfile/opcodes.h"
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

typedef struct {
    const Env *env;
    Method *method;
    uint32_t pc;
} Breakpoint;

static Vector breakpoints;

// A NULL environment stands for any.
static Breakpoint *find(const Env *env, const Method *method, uint32_t pc) {
    FOR_EACH(Breakpoint, breakpoint, &breakpoints) {
        if (breakpoint->method == method && breakpoint->pc == pc &&
            (!env || breakpoint->env == env))
            return breakpoint;
    }
    return NULL;
}

static void drop(Breakpoint *breakpoint) {
    vector_remove(&breakpoints, breakpoint);
    if (!find(NULL, breakpoint->method, breakpoint->pc))
        breakpoint->method->breakpoints[breakpoint->pc] = 0;
    free(breakpoint);
}

// The code may not be verified yet.
static bool is_instruction(const Code *code, jlocation location) {
    if (!code || location < 0 || location >= code->length) return false;
    uint32_t pc = 0;
    while (pc < location) {
        uint32_t length = instruction_length_within(code->bytes, pc, code->length);
        if (length == 0) return false;
        pc += length;
    }
    return pc == location;
}

static jvmtiError get_place(jmethodID id, jlocation location, Method **method) {
    TRY(get_method(id, method));
    return is_instruction((*method)->code, location) ? JVMTI_ERROR_NONE
                                                     : JVMTI_ERROR_INVALID_LOCATION;
}

jvmtiError jvmti_SetBreakpoint(Env *env, jmethodID method, jlocation location) {
    Method *target = NULL;
    TRY(get_place(method, location, &target));
    if (find(env, target, (uint32_t)location)) return JVMTI_ERROR_DUPLICATE;
    Breakpoint *breakpoint = NEW(Breakpoint);
    *breakpoint = (Breakpoint){env, target, (uint32_t)location};
    vector_push(&breakpoints, breakpoint);
    if (!target->breakpoints) target->breakpoints = NEW_ARRAY(uint8_t, target->code->length);
    target->breakpoints[location] = 1;
    env->hooks_used |= EVENT_BIT(JVMTI_EVENT_BREAKPOINT);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_ClearBreakpoint(Env *env, jmethodID method, jlocation location) {
    Method *target = NULL;
    TRY(get_place(method, location, &target));
    Breakpoint *breakpoint = find(env, target, (uint32_t)location);
    if (!breakpoint) return JVMTI_ERROR_NOT_FOUND;
    drop(breakpoint);
    return JVMTI_ERROR_NONE;
}

void breakpoints_clear_class(const Class *class) {
    for (uint32_t index = breakpoints.count; index-- > 0;) {
        Breakpoint *breakpoint = breakpoints.items[index];
        if (breakpoint->method->class == class) drop(breakpoint);
    }
    // The new code may have another length.
    FOR_EACH(Method, method, &class->methods) {
        free(method->breakpoints);
        method->breakpoints = NULL;
    }
}

static void send_breakpoint(Context *context) {
    Thread *self = thread_of_context(context);
    const Frame *frame = context->top;
    FOR_EACH_LISTENER(env, JVMTI_EVENT_BREAKPOINT, self) {
        if (!find(env, frame->method, frame->pc)) continue;
        jmethodID method = method_id(frame->method);
        jlocation location = frame->pc;
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_BREAKPOINT);
        DELIVER(&to, env, Breakpoint, to.jni, to.thread, method, location);
    }
}

static void listen(void) {
    vm_events.breakpoint = event_wanted(JVMTI_EVENT_BREAKPOINT) ? send_breakpoint : NULL;
}

static void dispose(Env *env) {
    for (uint32_t index = breakpoints.count; index-- > 0;) {
        Breakpoint *breakpoint = breakpoints.items[index];
        if (breakpoint->env == env) drop(breakpoint);
    }
}

const Group breakpoint_group = {listen, dispose};
