// The rules that hold for every JNI call, and for critical regions and local frames.
#pragma once

#include "caller.h"

typedef enum {
    NEVER_THROWS = 0,
    THROWS = 1,
    RUNS_JAVA = 2 | THROWS, // its result does not tell whether it has thrown
    ALLOWS_EXCEPTION = 4,
    CHECKS_EXCEPTION = 8 | ALLOWS_EXCEPTION,
    ALLOWED_IN_CRITICAL = 16,
    FOLLOWED_IN_ALL_CODE = 32, // since other code may finish what judged code has begun
} JniTraits;

// False if the call is neither judged nor followed, and so has not been opened.
bool jni_call_begin(AgentCall *call, JNIEnv *env, const char *function, const void *place,
                    JniTraits traits);
// When the VM has returned, before the results are looked at.
void jni_call_returned(AgentCall *call, JniTraits traits, bool has_succeeded);

void check_pointer(AgentCall *call, const char *name, const void *pointer);
void check_release_mode(AgentCall *call, jint mode);
void critical_entered(AgentCall *call, const void *memory);
void critical_left(AgentCall *call, const void *memory);
void frame_pushed(AgentCall *call, jint capacity);
void frame_popped(AgentCall *call);
void check_natives(AgentCall *call, const JNINativeMethod *methods, jint count);
void check_throwable_class(AgentCall *call, jclass class);
