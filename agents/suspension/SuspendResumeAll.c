// Workers are named 0 to 9, and the bulk calls except 0 and 1. Sets of them print as "0 1".
#include <ctype.h>
#include <stdatomic.h>

#include "support/gate.h"

enum { WORKERS = 10, EXCEPTED = 2 };

static jthread workers[WORKERS];
static atomic_bool started[WORKERS];
static atomic_bool hit[WORKERS];

static int worker_number(JNIEnv *jni, jthread thread) {
    Text name = thread_name(jni, thread);
    return isdigit((unsigned char)name.s[0]) ? name.s[0] - '0' : -1;
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    int number = worker_number(jni, thread);
    if (number < 0 || started[number]) return;
    workers[number] = JNI(NewGlobalRef, thread);
    hit[number] = false;
    started[number] = true;
}

static void JNICALL on_breakpoint(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                  jmethodID method UNUSED, jlocation location UNUSED) {
    int number = worker_number(jni, thread);
    if (number >= 0) hit[number] = true;
}

static Text members(const atomic_bool *set) {
    Text list = {""};
    for (int i = 0; i < WORKERS; i++)
        if (set[i]) text_add(&list, " ", "%d", i);
    return list.s[0] ? list : text("none");
}

static void check_suspended_workers(const char *id) {
    if (!check_begin("%s", id)) return;
    atomic_bool suspended[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        jint state = 0;
        if (!check_succeeded(JVMTI(GetThreadState, workers[i], &state))) return;
        suspended[i] = (state & JVMTI_THREAD_STATE_SUSPENDED) != 0;
    }
    check_result("%s", members(suspended).s);
}

NATIVE(void, SuspendResumeAll_setBreakpoint) {
    jmethodID lap = find_method(klass, "lap");
    if (lap && HAS(.can_generate_breakpoint_events = 1)) REQUIRE(JVMTI(SetBreakpoint, lap, 0));
}

NATIVE(jboolean, SuspendResumeAll_reportStarts) {
    OBSERVE("VirtualThreadStart/seen", "%s", members(started).s);
    for (int i = 0; i < WORKERS; i++) {
        if (started[i]) continue;
        blocked("", "no VirtualThreadStart for worker %d", i);
        return false;
    }
    HOLDS("SetEventNotificationMode", .can_generate_breakpoint_events = 1);
    HOLDS("Breakpoint", .can_generate_breakpoint_events = 1);
    return HOLDS("", .can_suspend = 1);
}

NATIVE(void, SuspendResumeAll_suspendAll) {
    IN_SEQUENCE("");
    CHECK_ERROR("SuspendAllVirtualThreads/call",
                JVMTI(SuspendAllVirtualThreads, EXCEPTED, workers));
    check_suspended_workers("SuspendAllVirtualThreads/suspended");
}

NATIVE(void, SuspendResumeAll_suspendTwo) {
    for (int i = 0; i < EXCEPTED; i++)
        CHECK_ERROR(ID("SuspendThread/%d", i), JVMTI(SuspendThread, workers[i]));
    check_suspended_workers("SuspendThread/suspended");
    for (int i = 0; i < EXCEPTED; i++)
        CHECK_ERROR(ID("SetEventNotificationMode/%d", i),
                    enable_event(JVMTI_EVENT_BREAKPOINT, workers[i]));
}

NATIVE(void, SuspendResumeAll_resumeAll) {
    CHECK_ERROR("ResumeAllVirtualThreads/call", JVMTI(ResumeAllVirtualThreads, EXCEPTED, workers));
    check_suspended_workers("ResumeAllVirtualThreads/suspended");
}

NATIVE(void, SuspendResumeAll_resumeTwo) {
    for (int i = 0; i < EXCEPTED; i++)
        CHECK_ERROR(ID("ResumeThread/%d", i), JVMTI(ResumeThread, workers[i]));
}

NATIVE(void, SuspendResumeAll_reportBreakpoints, jstring when) {
    OBSERVE(ID("Breakpoint/%s", string_text(jni, when).s), "%s", members(hit).s);
}

NATIVE(void, SuspendResumeAll_reportFinalStates) {
    check_suspended_workers("finally/ResumeThread/suspended");
    const char *id = "finally/GetThreadState/carrier-suspended";
    jthread carrier = need_carrier(jni, id);
    if (!carrier) return;
    jint state = 0;
    CHECK(id, JVMTI(GetThreadState, carrier, &state), "%s",
          state & JVMTI_THREAD_STATE_SUSPENDED ? "SUSPENDED" : "not SUSPENDED");
}

NATIVE(void, SuspendResumeAll_forgetThreads) {
    // A round that failed half-way must not leave the next one without a carrier.
    JVMTI(ResumeAllVirtualThreads, 0, NULL);
    for (int i = 0; i < WORKERS; i++) {
        if (atomic_exchange(&started[i], false)) JNI(DeleteGlobalRef, workers[i]);
    }
}

ON_LOAD {
    if (!NEED(.can_support_virtual_threads = 1)) return;
    WANT(.can_suspend = 1, .can_generate_breakpoint_events = 1);
    ON_EVENT(VirtualThreadStart, on_start);
    ON_EVENT(Breakpoint, on_breakpoint);
    REQUIRE(enable_event(JVMTI_EVENT_VIRTUAL_THREAD_START, NULL));
}
