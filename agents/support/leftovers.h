// Whether a call that fails leaves memory or a global reference behind. Its results are undefined
// then, so that shows only in the process as a whole, and only if the call is made many times.
#ifndef SUPPORT_LEFTOVERS_H
#define SUPPORT_LEFTOVERS_H

#include "support/agent.h"
#include "support/transcript.h"

// One check, which prints "an error, and nothing is left", "NONE", or what is left. It needs
// can_tag_objects, and the `jni` in scope. Memory is seen only if it comes from glibc's malloc.
#define CHECK_LEFTOVERS(id, call)                                                         \
    for (Leftovers left_ = {.is_open = check_begin("%s", id)}; is_call_due(jni, &left_);) \
    left_.error = (call)

typedef struct {
    bool is_open, has_shown_no_memory, has_shown_no_references;
    jvmtiError error;
    int calls;
    unsigned bytes;
    jint references;
} Leftovers;

// Measures between rounds of calls. Once it is false, the check has its result.
bool is_call_due(JNIEnv *jni, Leftovers *left);

#endif
