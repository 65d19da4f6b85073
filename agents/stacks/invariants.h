// What holds of a state and of a frame at any instant, for the cases that sample moving threads.
#ifndef STACKS_INVARIANTS_H
#define STACKS_INVARIANTS_H

#include "stacks/traces.h"
#include "support/references.h"
#include "support/sampling.h"

// Whether a live thread can have this state while it is neither suspended nor interrupted.
static inline bool is_live_state(jint state) {
    const jint reasons =
        JVMTI_THREAD_STATE_IN_OBJECT_WAIT | JVMTI_THREAD_STATE_PARKED | JVMTI_THREAD_STATE_SLEEPING;
    const jint free = JVMTI_THREAD_STATE_IN_NATIVE | JVMTI_THREAD_STATE_VENDOR_1 |
                      JVMTI_THREAD_STATE_VENDOR_2 | JVMTI_THREAD_STATE_VENDOR_3;
    jint reason = state & reasons, rest = state & ~(reasons | free);
    if (rest == JVMTI_JAVA_LANG_THREAD_STATE_WAITING ||
        rest == JVMTI_JAVA_LANG_THREAD_STATE_TIMED_WAITING)
        return !(reason & (reason - 1));
    return !reason && (rest == JVMTI_JAVA_LANG_THREAD_STATE_RUNNABLE ||
                       rest == JVMTI_JAVA_LANG_THREAD_STATE_BLOCKED);
}

static inline void expect_place(jvmtiFrameInfo frame) {
    jlocation first = -1, last = -1;
    jvmtiError error = JVMTI(GetMethodLocation, frame.method, &first, &last);
    if (error == JVMTI_ERROR_NATIVE_METHOD)
        expect(frame.location == -1, "a native frame has a location");
    else if (expect(!error, "a frame has no valid method"))
        expect(frame.location >= first && frame.location <= last, "a location outside its method");
}

#endif
