// What a profiler does first with the threads that it finds: looks at them, and follows them to
// their end.
#include <string.h>

#include "support/gate.h"

enum { MAX_FRAMES = 64 };

static EventLog ends;

// The older threads all have one name, and end one at a time.
static void JNICALL on_end(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    if (strcmp(thread_name(jni, thread).s, "older") == 0) log_add(&ends, "once");
}

static const char *end_event(bool is_virtual) {
    return is_virtual ? "VirtualThreadEnd" : "ThreadEnd";
}

static Text own_frames(const jvmtiFrameInfo *frames, jint count) {
    for (jint depth = 0; depth + 1 < count; depth++)
        if (strcmp(method_name(frames[depth].method).s, "stay") == 0)
            return text("stay in %s", method_name(frames[depth + 1].method).s);
    return text("%d frames, and none of stay", count);
}

static void suspend_and_resume(jthread thread) {
    IN_SEQUENCE("SuspendThread", "ResumeThread");
    HOLDS("SuspendThread", .can_suspend = 1);
    HOLDS("ResumeThread", .can_suspend = 1);
    CHECK_ERROR("SuspendThread", JVMTI(SuspendThread, thread));
    CHECK_ERROR("ResumeThread", JVMTI(ResumeThread, thread));
}

NATIVE(void, OlderThreads_inspect, jthread thread, jboolean is_virtual) {
    jint state = 0, count = 0;
    jvmtiFrameInfo frames[MAX_FRAMES];
    CHECK("GetThreadState", JVMTI(GetThreadState, thread, &state), "%s", state_names(state).s);
    CHECK("GetStackTrace", JVMTI(GetStackTrace, thread, 0, MAX_FRAMES, frames, &count), "%s",
          own_frames(frames, count).s);
    suspend_and_resume(thread);
    log_take(&ends);
    if (HOLDS(end_event(is_virtual), .can_support_virtual_threads = is_virtual))
        REQUIRE(enable_event(is_virtual ? JVMTI_EVENT_VIRTUAL_THREAD_END : JVMTI_EVENT_THREAD_END,
                             NULL));
}

NATIVE(void, OlderThreads_reportSelf, jthread self) {
    jthread current = NULL;
    CHECK("GetCurrentThread", JVMTI(GetCurrentThread, &current), "%s",
          JNI(IsSameObject, current, self) ? "own" : thread_name(jni, current).s);
}

NATIVE(void, OlderThreads_reportEnd, jboolean is_virtual) {
    if (!check_begin("%s", end_event(is_virtual))) return;
    log_await(&ends, 1);
    check_result("%s", log_take(&ends).s);
}

ON_LOAD {
    WANT(.can_suspend = 1, .can_support_virtual_threads = 1);
    ON_EVENT(ThreadEnd, on_end);
    ON_EVENT(VirtualThreadEnd, on_end);
}
