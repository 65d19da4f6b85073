// What a checker is told of native code's use of the VM. All of it runs inside the VM.
#pragma once

#include <jni.h>

#include "threads/thread.h"

// One call of a JNI or JVMTI function, or one result that native code hands to the VM.
typedef struct Crossing {
    struct Crossing *outer; // the observer's
    const char *name;
    const void *place; // an address in the native code, or NULL if none is known
} Crossing;

// An address within the instruction that called the current function.
#define CALLING_PLACE ((const char *)__builtin_return_address(0) - 1)

typedef struct {
    void (*begin)(Crossing *crossing);
    void (*end)(const Crossing *crossing);

    // The rest concern the innermost crossing.
    void (*jni_call)(JNIEnv *env, bool allows_exception);
    void (*jni_error)(void); // it has been reported, and the VM ends next
    void (*jvmti_call)(bool safe_in_callbacks);
    void (*jvmti_error)(int error);
    void (*reference_used)(jobject reference);
    void (*global_made)(jobject reference);
    void (*memory_lent)(void *memory);
    void (*given_back)(const void *global_or_lent);
} Observer;

// NULL unless native code is being watched. So may any of its members be.
extern const Observer *observer;

#define OBSERVE(what, ...) (observer && observer->what ? observer->what(__VA_ARGS__) : (void)0)
