// An interrupt wakes a waiting target, which counts it and waits again. Any other keeps the status.
#include <string.h>

#include "support/gate.h"

static bool is_waiting(const Situation *at) {
    return strstr(at->state, "sleeping") || strstr(at->state, "parked") ||
           strstr(at->state, "waiting");
}

static bool is_dead(const Situation *at) {
    return strcmp(at->state, "new") == 0 || strcmp(at->state, "terminated") == 0;
}

static void check_status(const char *id, jthread thread) {
    jint state = 0;
    CHECK(id, JVMTI(GetThreadState, thread, &state), "%s",
          truth(state & JVMTI_THREAD_STATE_INTERRUPTED));
}

static void check_wakeups(JNIEnv *jni, const Situation *at) {
    if (at->suspended) {
        let_others_run();
        OBSERVE("wakeups-while-suspended", "%d", int_field(jni, at->target, "interrupts"));
        if (!REQUIRE(JVMTI(ResumeThread, at->subject))) return;
    }
    WAIT_UNTIL(int_field(jni, at->target, "interrupts") > 0);
    OBSERVE("wakeups", "%d", int_field(jni, at->target, "interrupts"));
    check_status("status", at->subject);
}

static void probe(JNIEnv *jni, const Situation *at) {
    if (!CHECK_ERROR("call", JVMTI(InterruptThread, at->subject))) {
        if (!is_dead(at)) blocked("", "the thread was not interrupted");
    } else if (at->kind == KIND_CARRIER) {
        check_status("passenger-status", at->runner);
    } else if (is_waiting(at)) {
        check_wakeups(jni, at);
    } else if (!is_dead(at)) {
        check_status("status", at->subject);
        CHECK_ERROR("again", JVMTI(InterruptThread, at->subject));
    }
    if (at->kind != KIND_VIRTUAL || strcmp(at->state, "running") != 0) return;
    jthread carrier = need_carrier(jni, "carrier-status");
    if (carrier) check_status("carrier-status", carrier);
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    if (at->kind != KIND_CARRIER && !is_waiting(at) && !is_dead(at) && earlier_checks_ran(""))
        OBSERVE("seen-by-thread", "%s", target_text(jni, at, "interruptedAtEnd").s);
}

NATIVE(void, InterruptThread_checkArguments, jthread valid) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("no-capability", CALL(bare, InterruptThread, valid));
    CALL(bare, DisposeEnvironment);
    if (!HOLDS("", .can_signal_thread = 1)) return;
    CHECK_ERROR("not-a-thread", JVMTI(InterruptThread, klass));
    CHECK_ERROR("null-thread", JVMTI(InterruptThread, NULL));
}

ON_LOAD {
    WANT(.can_signal_thread = 1);
    const char *kinds[] = {"platform", "virtual", "carrier"};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        HOLDS(kinds[i], .can_signal_thread = 1);
    use_situations(probe, afterwards);
}
