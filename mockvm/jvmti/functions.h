// The bodies of the JVMTI functions: `jvmtiError jvmti_GetFrameCount(Env *env, jthread thread,
// jint *count_ptr)`, with the parameters of the specification. A group's file defines them.
//
// A body runs inside the VM, after the guards of functions.def: the environment, the phase, an
// attached thread, the required capabilities, and the pointers that must not be NULL. Nothing else
// runs until it blocks, runs Java code or sends an event. On its way out the caller halts if it is
// suspended, unless the function is safe in callbacks. A function for any phase may have no
// current thread. A pending exception is set aside meanwhile.
#pragma once

#include "jvmti/arguments.h"
#include "jvmti/environment.h"
#include "model/items.h"

#define FUNCTION(slot, Name, phases, safe, errors, ...) \
    jvmtiError jvmti_##Name(Env *env PARAMETERS(__VA_ARGS__));
#include "model/functions.def"
#undef FUNCTION

// The bodies that the guards lead to. A layer above may put its own in front of one.
typedef struct {
#define FUNCTION(slot, Name, ...) __typeof__(jvmti_##Name) *Name;
#include "model/functions.def"
#undef FUNCTION
} Bodies;

extern Bodies jvmti_bodies;
