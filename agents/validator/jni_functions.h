// The validator's JNI functions.
//
// They take the place of the VM's in the one table that every JNIEnv points to. So native code
// keeps the VM's own JNIEnv, which some profilers do arithmetic on. All other code in the process
// passes through them too, and goes straight on to the VM.
#pragma once

#include <jvmti.h>
#include <stdbool.h>

// Puts them in place, if the environment's phase allows that and it has not been done.
void watch_jni(jvmtiEnv *real, JNIEnv *jni);
// A VM may put faster functions into the table late in its start. This takes those slots again.
void watch_jni_again(jvmtiEnv *real, JNIEnv *jni);
// An agent has put its own functions on top, so the table must not be touched again.
void leave_jni_table(void);
bool jni_is_watched(void);
