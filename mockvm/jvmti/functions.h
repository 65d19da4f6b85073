// The bodies of the JVMTI functions: `jvmtiError jvmti_GetFrameCount(Env *env, jthread thread,
// jint *count_ptr)`, with the parameters of the specification. A group's file defines them.
//
// A body runs inside the VM, after the guards of functions.def: the environment, the phase, an
// attached thread, the required capabilities, and the pointers that must not be NULL. Nothing else
// runs until it blocks, runs Java code or sends an event. On its way out the caller halts if it is
// suspended, unless the function is safe in callbacks.
#pragma once

#include "jvmti/arguments.h"
#include "jvmti/environment.h"
