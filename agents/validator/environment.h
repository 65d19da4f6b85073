// What native code gets for a JVMTI environment, in place of the VM's own.
#pragma once

#include "caller.h"

enum {
    EVENT_SLOTS = JVMTI_MAX_EVENT_TYPE_VAL - JVMTI_MIN_EVENT_TYPE_VAL + 1,
    EXTENSION_SLOTS = 16
};

typedef void (*AnyFunction)(void);

// It is never freed, so that a use after DisposeEnvironment is recognized.
typedef struct {
    const struct jvmtiInterface_1_ *functions; // first, as in a jvmtiEnv
    jvmtiEnv *real;
    atomic_bool is_disposed;
    _Atomic AnyFunction callbacks[EVENT_SLOTS], extension_callbacks[EXTENSION_SLOTS];
} Environment;

jvmtiEnv *wrap_environment(jvmtiEnv *real);
// For a callback, which the VM gives its own environment.
Environment *environment_of(const jvmtiEnv *real);

void check_occasion(AgentCall *call, const Environment *env, bool is_safe);
// `capabilities` are those that the function needs, each after a space.
void judge_refusal(AgentCall *call, jvmtiEnv *real, jvmtiError error, const char *capabilities);

// Around a call of a JVMTI function.
static inline void jvmti_call_begin(AgentCall *call, const Environment *env, const char *function,
                                    const void *place, bool is_safe) {
    call_open(call, function, place);
    call->is_jvmti = true;
    if (env->is_disposed || (call->activation && call->activation->restriction))
        check_occasion(call, env, is_safe);
}

static inline jvmtiError jvmti_call_end(AgentCall *call, const Environment *env, jvmtiError error,
                                        const char *capabilities) {
    if (error != JVMTI_ERROR_NONE) judge_refusal(call, env->real, error, capabilities);
    call_close(call);
    return error;
}
