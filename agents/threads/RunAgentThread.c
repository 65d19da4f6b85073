// The agent's threads are all named "agent". `story` is what happens on one, in order.
#include <stdatomic.h>
#include <string.h>

#include "support/gate.h"
#include "threads/thread_lists.h"

static EventLog story;
static atomic_bool arrived;
static atomic_bool released;
static int argument;

static void note(JNIEnv *jni, jthread thread, const char *event) {
    if (strcmp(thread_name(jni, thread).s, "agent") == 0) log_add(&story, "%s", event);
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    note(jni, thread, "start");
}

static void JNICALL on_end(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    note(jni, thread, "end");
}

static void JNICALL procedure(jvmtiEnv *env, JNIEnv *jni, void *given) {
    void *attached = NULL;
    (*java_vm)->GetEnv(java_vm, &attached, JNI_VERSION_1_8);
    jthread current = NULL;
    CHECK("GetCurrentThread", JVMTI(GetCurrentThread, &current), "%s", thread_name(jni, current).s);
    OBSERVE("environments", "%s %s", env == jvmti ? "own" : "other",
            attached == jni ? "own" : "other");
    OBSERVE("argument", "%s", given == &argument ? "given" : (given ? "other" : "null"));
    log_add(&story, "procedure");
    arrived = true;
    // Bounded by the main thread, which always releases it.
    while (!released)
        wait_pause(0);
}

static void JNICALL do_nothing(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, void *given UNUSED) {
}

NATIVE(jboolean, RunAgentThread_start, jthread thread, jint priority, jboolean with_argument) {
    arrived = false;
    released = false;
    if (!CHECK_ERROR("call", JVMTI(RunAgentThread, thread, procedure,
                                   with_argument ? &argument : NULL, priority))) {
        blocked("", "the thread was not started");
        return false;
    }
    jint state = 0;
    CHECK("GetThreadState/alive-at-once", JVMTI(GetThreadState, thread, &state), "%s",
          state & JVMTI_THREAD_STATE_ALIVE ? "ALIVE" : state_names(state).s);
    WAIT_UNTIL(arrived);
    return true;
}

NATIVE(void, RunAgentThread_inspect, jthread thread, jthreadGroup group) {
    jvmtiThreadInfo info = {0};
    if (CHECK("GetThreadInfo", JVMTI(GetThreadInfo, thread, &info), "priority %d daemon %s",
              info.priority, truth(info.is_daemon)))
        deallocate(info.name);
    check_listed(jni, "GetAllThreads/running", thread);
    check_in_group(jni, "GetThreadGroupChildren", group, thread);
}

NATIVE(void, RunAgentThread_release) {
    released = true;
}

NATIVE(void, RunAgentThread_inspectEnded, jthread thread) {
    check_listed(jni, "GetAllThreads/ended", thread);
    OBSERVE("ThreadStart/order", "%s", log_take(&story).s);
}

NATIVE(void, RunAgentThread_checkArguments, jthread unstarted) {
#define RUN(id, thread, start, priority) \
    CHECK_ERROR(id, JVMTI(RunAgentThread, thread, start, NULL, priority))
    RUN("priority-too-low", unstarted, do_nothing, JVMTI_THREAD_MIN_PRIORITY - 1);
    RUN("priority-too-high", unstarted, do_nothing, JVMTI_THREAD_MAX_PRIORITY + 1);
    RUN("null-procedure", unstarted, NULL, JVMTI_THREAD_NORM_PRIORITY);
    RUN("not-a-thread", klass, do_nothing, JVMTI_THREAD_NORM_PRIORITY);
    RUN("null-thread", NULL, do_nothing, JVMTI_THREAD_NORM_PRIORITY);
    jint state = -1;
    CHECK("GetThreadState/after-refusals", JVMTI(GetThreadState, unstarted, &state), "%s",
          state_names(state).s);
}

NATIVE(void, RunAgentThread_checkVirtual, jthread unstarted) {
    RUN("call", unstarted, do_nothing, JVMTI_THREAD_NORM_PRIORITY);
    jint state = -1;
    CHECK("GetThreadState", JVMTI(GetThreadState, unstarted, &state), "%s", state_names(state).s);
}

ON_LOAD {
    ON_EVENT(ThreadStart, on_start);
    ON_EVENT(ThreadEnd, on_end);
    REQUIRE(enable_event(JVMTI_EVENT_THREAD_START, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_THREAD_END, NULL));
}
