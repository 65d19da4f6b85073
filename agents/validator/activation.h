// The ways into native code and out of it.
#pragma once

#include "types.h"

// `jni` is NULL if the VM passes none. `restriction` names the callback if it allows only the
// functions that are safe during a collection.
void activation_begin(Activation *activation, const void *entry, const char *event,
                      const char *restriction, JNIEnv *jni);
// The reference that native code gets for one of the VM's arguments.
jobject activation_argument(Activation *activation, jobject reference, ObjectType type);
// Reports what was left open. Takes the reference that native code returns, or NULL, and gives the
// one for the VM.
jobject activation_end(Activation *activation, jobject result);
