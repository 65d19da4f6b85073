// The three pairs of functions that suspend and resume, each applied to one thread.
#ifndef SUSPENSION_WAYS_H
#define SUSPENSION_WAYS_H

#include <string.h>

#include "support/gate.h"

typedef enum { WAY_SINGLE, WAY_LIST, WAY_ALL, WAY_COUNT } Way;

static inline const char *suspender(Way way) {
    return (const char *[]){"SuspendThread", "SuspendThreadList", "SuspendAllVirtualThreads"}[way];
}

static inline const char *resumer(Way way) {
    return (const char *[]){"ResumeThread", "ResumeThreadList", "ResumeAllVirtualThreads"}[way];
}

// A list function must report a thread's error in the results, and succeed itself.
static inline jvmtiError entry_error(jvmtiError call, const jvmtiError *result) {
    return call ? JVMTI_ERROR_INTERNAL : *result;
}

static inline jvmtiError suspend_by(Way way, jthread thread) {
    jvmtiError result = JVMTI_ERROR_INTERNAL;
    if (way == WAY_LIST) return entry_error(JVMTI(SuspendThreadList, 1, &thread, &result), &result);
    return way == WAY_ALL ? JVMTI(SuspendAllVirtualThreads, 0, NULL) : JVMTI(SuspendThread, thread);
}

static inline jvmtiError resume_by(Way way, jthread thread) {
    jvmtiError result = JVMTI_ERROR_INTERNAL;
    if (way == WAY_LIST) return entry_error(JVMTI(ResumeThreadList, 1, &thread, &result), &result);
    return way == WAY_ALL ? JVMTI(ResumeAllVirtualThreads, 0, NULL) : JVMTI(ResumeThread, thread);
}

// "suspended" or "free", by the thread's state.
static inline Text suspension(jthread thread) {
    jint state = 0;
    jvmtiError error = JVMTI(GetThreadState, thread, &state);
    if (error) return error_name(error);
    return text(state & JVMTI_THREAD_STATE_SUSPENDED ? "suspended" : "free");
}

static inline bool is_suspended(jthread thread) {
    return strcmp(suspension(thread).s, "suspended") == 0;
}

// Prints the call's error or NONE, and then whether the thread is suspended.
#define CHECK_SUSPENSION(id, call, thread) \
    check_outcome(check_begin("%s", id) && report_suspension(call, thread))

static inline bool report_suspension(jvmtiError error, jthread thread) {
    return check_result("%s %s", error_name(error).s, suspension(thread).s);
}

#endif
