// The function table: for each entry of functions.def, a wrapper that guards the body.
#include "jvmti/frame.h"
#include "jvmti/functions.h"
#include "runtime/exceptions.h"
#include "runtime/settings.h"
#include "threads/fault_points.h"
#include "threads/suspension.h"

#define SLOT_COUNT 156
enum { UNSAFE, SAFE };

// A call pins its thread, so the innermost one belongs to the pthread.
static _Thread_local Call *innermost;

static void set_exception_aside(Call *call, Context *context) {
    call->exception = take_exception(context);
    hold_variable(&call->held, context, &call->exception);
}

static jvmtiError begin_named(Call *call, const char *name, const Env *env, unsigned phases,
                              bool safe) {
    *call = (Call){
        .outer = innermost, .name = name, .env = env, .entered = sched_enter_vm(), .safe = safe};
    innermost = call;
    call->self = thread_current();
    if (call->entered) {
        sched_switch_point();
        if (!safe) thread_checkpoint(call->self);
    }
    if (call->self && call->self->context.exception) {
        set_exception_aside(call, &call->self->context);
    }
    if (!vector_contains(&environments, env) || env->disposed) {
        return JVMTI_ERROR_INVALID_ENVIRONMENT;
    }
    if (!env_is_in(env, phases)) return JVMTI_ERROR_WRONG_PHASE;
    bool needs_thread = phases != ANY_PHASE && jvmti_phase != JVMTI_PHASE_ONLOAD;
    return needs_thread && !call->self ? JVMTI_ERROR_UNATTACHED_THREAD : JVMTI_ERROR_NONE;
}

jvmtiError call_begin(Call *call, const Env *env, unsigned phases, bool safe) {
    return begin_named(call, "an extension function", env, phases, safe);
}

jvmtiError call_end(Call *call, jvmtiError result) {
    if (result != JVMTI_ERROR_NONE) {
        FOR_EACH(void, memory, &call->given) free(memory);
    }
    vector_clear(&call->given);
    if (call->exception) {
        release_held(&call->held);
        call->self->context.exception = call->exception;
    }
    innermost = call->outer;
    if (call->entered) {
        if (!call->safe) thread_checkpoint(call->self);
        sched_leave_vm();
    }
    return result;
}

const Call *innermost_call(void) {
    return innermost;
}

void call_remember(void *memory) {
    if (innermost) vector_push(&innermost->given, memory);
}

Bodies jvmti_bodies = {
#define FUNCTION(slot, Name, ...) .Name = jvmti_##Name,
#include "model/functions.def"
#undef FUNCTION
};

#define GUARD_ARG(type, name, kind)
#define GUARD_PTR(type, name, kind) !(name) ? JVMTI_ERROR_NULL_POINTER:
#define GUARD_CAN(capability) !env->capabilities.capability ? JVMTI_ERROR_MUST_POSSESS_CAPABILITY:
#define GUARD_SINCE(version) settings.spec_version < (version) ? JVMTI_ERROR_NOT_AVAILABLE:
#define GUARD_NOTHING

#define FUNCTION(slot, Name, phases, safe, errors, ...)                                            \
    static jvmtiError JNICALL guarded_##Name(Env *env PARAMETERS(__VA_ARGS__)) {                   \
        Call call;                                                                                 \
        jvmtiError refusal = begin_named(&call, #Name, env, phases, safe);                         \
        if (!refusal) refusal = EACH_ITEM(GUARD_, __VA_ARGS__) JVMTI_ERROR_NONE;                   \
        if (refusal && fault_points.skips_guard(#Name, refusal)) refusal = JVMTI_ERROR_NONE;       \
        return call_end(&call, refusal ? refusal : jvmti_bodies.Name(env ARGUMENTS(__VA_ARGS__))); \
    }
#include "model/functions.def"
#undef FUNCTION

// By number, since older headers lack the name of a slot.
static void (*const slots[SLOT_COUNT])(void) = {
#define FUNCTION(slot, Name, ...) [(slot) - 1] = (void (*)(void))guarded_##Name,
#include "model/functions.def"
#undef FUNCTION
};

_Static_assert(sizeof slots == sizeof(struct jvmtiInterface_1_), "jvmti.h has other slots");
const struct jvmtiInterface_1_ *const jvmti_table = (const struct jvmtiInterface_1_ *)slots;
