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

// Pastes the prefix onto each item of an entry of functions.def.
#define EACH_ITEM(prefix, ...) PICK_ITEMS(__VA_ARGS__, 7, 6, 5, 4, 3, 2, 1, 0)(prefix, __VA_ARGS__)
#define PICK_ITEMS(a, b, c, d, e, f, g, count, ...) ITEMS_##count
#define ITEMS_1(prefix, item) prefix##item
#define ITEMS_2(prefix, item, ...) prefix##item ITEMS_1(prefix, __VA_ARGS__)
#define ITEMS_3(prefix, item, ...) prefix##item ITEMS_2(prefix, __VA_ARGS__)
#define ITEMS_4(prefix, item, ...) prefix##item ITEMS_3(prefix, __VA_ARGS__)
#define ITEMS_5(prefix, item, ...) prefix##item ITEMS_4(prefix, __VA_ARGS__)
#define ITEMS_6(prefix, item, ...) prefix##item ITEMS_5(prefix, __VA_ARGS__)
#define ITEMS_7(prefix, item, ...) prefix##item ITEMS_6(prefix, __VA_ARGS__)

// An entry's parameters, and their names, each after a comma.
#define PARAMETERS(...) EACH_ITEM(PARAMETER_, __VA_ARGS__)
#define PARAMETER_ARG(type, name) , type name
#define PARAMETER_PTR(type, name) , type name
#define PARAMETER_CAN(capability)
#define PARAMETER_SINCE(version)
#define PARAMETER_NOTHING
#define ARGUMENTS(...) EACH_ITEM(ARGUMENT_, __VA_ARGS__)
#define ARGUMENT_ARG(type, name) , name
#define ARGUMENT_PTR(type, name) , name
#define ARGUMENT_CAN(capability)
#define ARGUMENT_SINCE(version)
#define ARGUMENT_NOTHING

#define FUNCTION(slot, Name, phases, safe, ...) \
    jvmtiError jvmti_##Name(Env *env PARAMETERS(__VA_ARGS__));
#include "jvmti/functions.def"
#undef FUNCTION

// The bodies that the guards lead to. A layer above may put its own in front of one.
typedef struct {
#define FUNCTION(slot, Name, ...) __typeof__(jvmti_##Name) *Name;
#include "jvmti/functions.def"
#undef FUNCTION
} Bodies;

extern Bodies jvmti_bodies;
