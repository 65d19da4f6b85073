// A VM's own functions and events. Their parameters are not checked, but the environment that they
// take or give must be exchanged for the other one.
//
// Each is a function of an environment and "...". No VM has one with a floating-point parameter, so
// a fixed number of words is passed on, and the receiver reads those that it knows of.
#include <stdarg.h>

#include "activation.h"
#include "jvmti_functions.h"
#include "memory.h"
#include "slots.h"

enum { WORD_COUNT = 8, FUNCTION_SLOTS = 64 };

#define TAKE_WORDS(words, last)            \
    void *words[WORD_COUNT];               \
    va_list list;                          \
    va_start(list, last);                  \
    for (int i = 0; i < WORD_COUNT; i++)   \
        (words)[i] = va_arg(list, void *); \
    va_end(list)
#define WORDS(w) (w)[0], (w)[1], (w)[2], (w)[3], (w)[4], (w)[5], (w)[6], (w)[7]

// There is a function for each slot of these, since libffi has no closures that take "...".
static _Atomic uintptr_t functions[FUNCTION_SLOTS], events[EXTENSION_SLOTS];
static atomic_bool allocates[FUNCTION_SLOTS];

// The slot that has the value, which takes a free one if there is none. -1 if all are taken.
static int slot_for(_Atomic uintptr_t *slots, int count, uintptr_t value) {
    for (int slot = 0; slot < count; slot++) {
        uintptr_t found = 0;
        if (atomic_compare_exchange_strong(&slots[slot], &found, value) || found == value)
            return slot;
    }
    return -1;
}

static jvmtiError call_function(int slot, const Environment *env, const void *place, void **words) {
    AgentCall call;
    if (allocates[slot]) expect_unknown_blocks();
    jvmti_call_begin(&call, env, "an extension function", place, true);
    jvmtiError error = ((jvmtiExtensionFunction)functions[slot])(env->real, WORDS(words));
    // The specification does not say which of an extension's errors are the caller's fault.
    call.is_silent = error != JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
    return jvmti_call_end(&call, env, error, "");
}

static void deliver_event(int slot, jvmtiEnv *real, void **words) {
    Environment *env = environment_of(real);
    jvmtiExtensionEvent callback = (jvmtiExtensionEvent)env->extension_callbacks[slot];
    Activation activation;
    activation_begin(&activation, (void *)callback, "an extension event", NULL, NULL);
    callback((jvmtiEnv *)env, WORDS(words));
    activation_end(&activation, NULL);
}

#define FUNCTION_IN(slot)                                                     \
    static jvmtiError JNICALL function_##slot(jvmtiEnv *env, ...) {           \
        TAKE_WORDS(words, env);                                               \
        return call_function(slot, (Environment *)env, CALLING_PLACE, words); \
    }
#define EVENT_IN(slot)                                      \
    static void JNICALL event_##slot(jvmtiEnv *real, ...) { \
        TAKE_WORDS(words, real);                            \
        deliver_event(slot, real, words);                   \
    }
#define FUNCTION_NAME(slot) function_##slot,
#define EVENT_NAME(slot) event_##slot,
TIMES_64(FUNCTION_IN, 0)
TIMES_16(EVENT_IN)
static const jvmtiExtensionFunction own_functions[FUNCTION_SLOTS] = {TIMES_64(FUNCTION_NAME, 0)};
static const jvmtiExtensionEvent own_events[EXTENSION_SLOTS] = {TIMES_16(EVENT_NAME)};

// Gives whether one of them may receive memory.
static bool gives_parameters(AgentCall *call, jvmtiEnv *real, jvmtiParamInfo **list, jint count) {
    bool may_allocate = false;
    gives_block(call, real, (void *)list, (size_t)count * sizeof **list);
    for (jint i = 0; *list && i < count; i++) {
        jvmtiParamInfo *parameter = &(*list)[i];
        gives_text(call, real, &parameter->name);
        may_allocate |=
            parameter->kind == JVMTI_KIND_ALLOC_BUF ||
            parameter->kind == JVMTI_KIND_ALLOC_ALLOC_BUF ||
            (parameter->kind >= JVMTI_KIND_OUT && parameter->base_type == JVMTI_TYPE_CVOID);
    }
    return may_allocate;
}

SPECIAL(GetExtensionFunctions, jint *count, jvmtiExtensionFunctionInfo **list) {
    REAL_OR_RETURN(GetExtensionFunctions, count, list);
    gives_block(call, env->real, (void *)list, (size_t)*count * sizeof **list);
    for (jint i = 0; *list && i < *count; i++) {
        jvmtiExtensionFunctionInfo *info = &(*list)[i];
        gives_text(call, env->real, &info->id);
        gives_text(call, env->real, &info->short_description);
        gives_block(call, env->real, (void *)&info->errors,
                    (size_t)info->error_count * sizeof(jvmtiError));
        bool may_allocate = gives_parameters(call, env->real, &info->params, info->param_count);
        int slot = slot_for(functions, FUNCTION_SLOTS, (uintptr_t)info->func);
        if (slot < 0) return JVMTI_ERROR_OUT_OF_MEMORY;
        allocates[slot] = may_allocate;
        info->func = own_functions[slot];
    }
    return JVMTI_ERROR_NONE;
}

SPECIAL(GetExtensionEvents, jint *count, jvmtiExtensionEventInfo **list) {
    REAL_OR_RETURN(GetExtensionEvents, count, list);
    gives_block(call, env->real, (void *)list, (size_t)*count * sizeof **list);
    for (jint i = 0; *list && i < *count; i++) {
        jvmtiExtensionEventInfo *info = &(*list)[i];
        gives_text(call, env->real, &info->id);
        gives_text(call, env->real, &info->short_description);
        gives_parameters(call, env->real, &info->params, info->param_count);
    }
    return JVMTI_ERROR_NONE;
}

SPECIAL(SetExtensionEventCallback, jint index, jvmtiExtensionEvent callback) {
    if (!callback) return REAL(SetExtensionEventCallback, index, NULL);
    int slot = slot_for(events, EXTENSION_SLOTS, (uintptr_t)(uint32_t)index + 1);
    if (slot < 0) return JVMTI_ERROR_OUT_OF_MEMORY;
    env->extension_callbacks[slot] = (AnyFunction)callback;
    return REAL(SetExtensionEventCallback, index, own_events[slot]);
}

void enter_extension_specials(void) {
    ENTER_SPECIAL(GetExtensionFunctions);
    ENTER_SPECIAL(GetExtensionEvents);
    ENTER_SPECIAL(SetExtensionEventCallback);
}
