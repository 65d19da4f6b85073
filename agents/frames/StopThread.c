// Sends an exception to a thread in every situation, and shows what ended the thread.
#include <stdatomic.h>

#include "frames/values.h"

static jvmtiEnv *powerless;
static jvmtiError answer;
static atomic_bool stop_accepted;

static jvmtiError send_stop(jthread thread, jobject exception) {
    jvmtiError error = JVMTI(StopThread, thread, exception);
    stop_accepted = error == JVMTI_ERROR_NONE;
    return error;
}

NATIVE(jboolean, StopThread_isStopAccepted) {
    return stop_accepted;
}

static jobject sent_exception(JNIEnv *jni) {
    jclass fixture = JNI(FindClass, "StopThread");
    jfieldID field =
        fixture ? JNI(GetStaticFieldID, fixture, "SENT", "Ljava/lang/Throwable;") : NULL;
    return no_exception(jni) ? JNI(GetStaticObjectField, fixture, field) : NULL;
}

static bool has_thrown(JNIEnv *jni, const Situation *at) {
    jobject thrown = target_field(jni, at, "thrown");
    JNI(DeleteLocalRef, thrown);
    return thrown != NULL;
}

// Nothing but the exception can end these states before the thread is released.
static bool ends_by_itself(const Situation *at) {
    return at->kind == KIND_PLATFORM && !at->suspended &&
           (same(at->state, "running") || same(at->state, "sleeping") ||
            strstr(at->state, "parked") || strstr(at->state, "waiting"));
}

static void pass_bad_arguments(const Situation *at, jobject exception) {
    CHECK_ERROR("no-capability", CALL(powerless, StopThread, at->thread, exception));
    if (!HOLDS("", .can_signal_thread = 1)) return;
    CHECK_ERROR("no-thread", JVMTI(StopThread, at->target, exception));
    CHECK_ERROR("null-exception", JVMTI(StopThread, at->thread, NULL));
}

static bool tries_bad_arguments(const Situation *at) {
    return at->suspended && same(at->state, "at-event");
}

// The first of the bad calls needs no capability.
static bool admits_situation(const Situation *planned) {
    stop_accepted = false;
    return tries_bad_arguments(planned) || HOLDS("", .can_signal_thread = 1);
}

static void probe(JNIEnv *jni, const Situation *at) {
    jobject exception = sent_exception(jni);
    if (!exception) return;
    if (tries_bad_arguments(at)) pass_bad_arguments(at, exception);
    CHECK_ERROR("StopThread", answer = send_stop(at->thread, exception));
    if (!ends_by_itself(at)) return;
    WAIT_UNTIL(answer || has_thrown(jni, at));
    OBSERVE("StopThread/unreleased", "%s", has_thrown(jni, at) ? "thrown" : "held");
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    jobject thrown = target_field(jni, at, "thrown");
    bool is_sent = JNI(IsSameObject, thrown, sent_exception(jni));
    OBSERVE("StopThread/effect", "%s: %s", error_name(answer).s,
            is_sent ? "thrown" : object_name(jni, thrown).s);
}

static bool admits_story(const char *story UNUSED) {
    stop_accepted = false;
    return HOLDS("", .can_signal_thread = 1);
}

static void act(JNIEnv *jni UNUSED, const Stop *stop) {
    CHECK_ERROR("StopThread", may_decline(stop, send_stop(stop->thread, stop->gift)));
}

ON_LOAD {
    powerless = new_environment();
    if (!powerless) return;
    WANT(.can_signal_thread = 1);
    use_situations(probe, afterwards);
    admit_situations(admits_situation);
    use_stops(act);
    admit_stories(admits_story);
}
