// What the files behind functions.h, environment.h and events.h share. Function groups need none of
// it.
#pragma once

#include "jvmti/events.h"

// The phases as bits, which jvmtiPhase's values are not.
enum { ONLOAD = 1, PRIMORDIAL = 2, START = 4, LIVE = 8, DEAD = 16, ANY_PHASE = 31 };
bool env_is_in(const Env *env, unsigned phases);

// One call by an agent, from its way into the VM to its way out.
typedef struct Call {
    struct Call *outer;
    const char *name;
    const Env *env;
    Thread *self;
    bool entered, safe;
    Object *exception;
    Held held;
    Vector given; // memory for the agent
} Call;

// For an extension function. `call_end` must follow whatever this returns, and passes the call's
// result on.
jvmtiError call_begin(Call *call, const Env *env, unsigned phases, bool safe);
jvmtiError call_end(Call *call, jvmtiError result);
// NULL if the current thread is in none.
const Call *innermost_call(void);
// Has the memory freed if the innermost call fails.
void call_remember(void *memory);

extern const struct jvmtiInterface_1_ *const jvmti_table;

// Takes every event and callback from an environment, and lets the groups drop what they keep.
void events_dispose(Env *env);
// Frees what the environment keeps for the thread, or what all do if it is NULL.
void env_thread_drop(const Env *env, Thread *thread);
