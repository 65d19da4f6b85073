// The checks, as checker.c plugs them in.
#pragma once

#include "jni/observer.h"

// calls.c
void check_jni_call(JNIEnv *env, bool allows_exception);
void locate_jni_error(void);
void check_jvmti_call(bool safe_in_callbacks);
void check_jvmti_error(int error);

// references.c
void check_reference(jobject reference);
void track_global(jobject reference);

// memory.c
void watch_memory(void);
void track_lent_memory(void *memory);
void report_unreached_allocation(void);

// monitors.c
void watch_monitors(void);
void report_held_monitors(void);
