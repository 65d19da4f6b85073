// Each pair of functions goes through suspend, suspend, resume, resume on the same thread.
#include <string.h>

#include "support/gate.h"
#include "suspension/ways.h"

static const char *progress(JNIEnv *jni, const Situation *at, bool patient) {
    jint laps = int_field(jni, at->target, "laps");
    if (patient)
        WAIT_UNTIL(int_field(jni, at->target, "laps") != laps);
    else
        let_others_run();
    return int_field(jni, at->target, "laps") != laps ? "runs" : "stands";
}

static void check_way(JNIEnv *jni, const Situation *at, Way way) {
    bool laps = at->kind != KIND_CARRIER && strcmp(at->state, "running") == 0;
    jthread thread = at->subject;
    CHECK_SUSPENSION(ID("%s/first", suspender(way)), suspend_by(way, thread), thread);
    CHECK_SUSPENSION(ID("%s/second", suspender(way)), suspend_by(way, thread), thread);
    if (laps) OBSERVE(ID("%s/effect", suspender(way)), "%s", progress(jni, at, false));
    CHECK_SUSPENSION(ID("%s/first", resumer(way)), resume_by(way, thread), thread);
    CHECK_SUSPENSION(ID("%s/second", resumer(way)), resume_by(way, thread), thread);
    if (laps) OBSERVE(ID("%s/effect", resumer(way)), "%s", progress(jni, at, true));
}

// Prints the call's error, then the carrier's suspension and its passenger's.
static void check_pair(const char *id, jvmtiError (*call)(Way, jthread), Way way, jthread thread,
                       const Situation *at) {
    if (!check_begin("apart/%s", id)) return;
    Text error = error_name(call(way, thread));
    check_result("%s %s %s", error.s, suspension(at->subject).s, suspension(at->runner).s);
}

static void check_apart(JNIEnv *jni, const Situation *at) {
    jthread carrier = at->subject;
    jthread passenger = at->runner;
    bool laps = strcmp(at->state, "running") == 0;
    check_pair("SuspendThread/carrier", suspend_by, WAY_SINGLE, carrier, at);
    if (laps) OBSERVE("apart/SuspendThread/passenger-goes-on", "%s", progress(jni, at, true));
    check_pair("ResumeThread/free-passenger", resume_by, WAY_SINGLE, passenger, at);
    check_pair("SuspendThread/both", suspend_by, WAY_SINGLE, passenger, at);
    check_pair("ResumeThread/carrier", resume_by, WAY_SINGLE, carrier, at);
    if (laps) OBSERVE("apart/ResumeThread/passenger-stays", "%s", progress(jni, at, false));
    check_pair("ResumeThread/free-carrier", resume_by, WAY_SINGLE, carrier, at);
    check_pair("ResumeThread/passenger", resume_by, WAY_SINGLE, passenger, at);
}

static void check_bulk_on_dead(jthread thread) {
    if (!REQUIRE(suspend_by(WAY_ALL, NULL))) return;
    jint state = -1;
    CHECK("during-bulk/GetThreadState", JVMTI(GetThreadState, thread, &state), "%s",
          state_names(state).s);
    REQUIRE(resume_by(WAY_ALL, NULL));
}

static void probe(JNIEnv *jni, const Situation *at) {
    IN_SEQUENCE("");
    check_way(jni, at, WAY_SINGLE);
    check_way(jni, at, WAY_LIST);
    if (at->kind == KIND_CARRIER) check_apart(jni, at);
    if (at->kind != KIND_VIRTUAL || !HOLDS("", .can_support_virtual_threads = 1)) return;
    if (strcmp(at->state, "new") == 0 || strcmp(at->state, "terminated") == 0)
        check_bulk_on_dead(at->subject);
    else
        check_way(jni, at, WAY_ALL);
}

ON_LOAD {
    if (!NEED(.can_suspend = 1)) return;
    WANT(.can_support_virtual_threads = 1);
    use_situations(probe, NULL);
}
