#include "support/stops.h"

#include <stdatomic.h>

#include "support/conditions.h"
#include "support/gate.h"

enum { INVOKESTATIC_LENGTH = 3 };

static StopAction *case_action;
static bool (*case_admits)(const char *story);
static bool uses_breakpoints;

// One story runs at a time.
static Text story;
static bool acts_itself;
static atomic_int rounds;
static atomic_int declined_stop; // counted from 1; 0 for none
static _Atomic(jobject) gift;
static _Atomic(jthread) waiting;
// The breakpoint that is set, and has not been met.
static _Atomic(jmethodID) pending_method;
static _Atomic(jlocation) pending_location;

static void act(JNIEnv *jni, jthread thread) {
    conditions_around_probe(jni);
    case_action(jni, &(Stop){thread, story.s, rounds++, gift});
    if (!acts_itself) conditions_around_probe(jni);
}

jvmtiError may_decline(const Stop *stop, jvmtiError answer) {
    if (answer == JVMTI_ERROR_OPAQUE_FRAME) declined_stop = stop->round + 1;
    return answer;
}

void stop_again(JNIEnv *jni, jthread thread) {
    if (acts_itself) {
        act(jni, thread);
        return;
    }
    waiting = JNI(NewGlobalRef, thread);
    WAIT_UNTIL(!waiting);
}

static void JNICALL on_breakpoint(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                  jmethodID method, jlocation location) {
    pending_method = NULL;
    if (REQUIRE(JVMTI(ClearBreakpoint, method, location))) stop_again(jni, thread);
}

void use_stops_without_breakpoints(StopAction *action) {
    case_action = action;
    WANT(.can_suspend = 1);
}

void use_stops(StopAction *action) {
    use_stops_without_breakpoints(action);
    uses_breakpoints = true;
    WANT(.can_generate_breakpoint_events = 1);
    ON_EVENT(Breakpoint, on_breakpoint);
}

void admit_stories(bool (*admits)(const char *story)) {
    case_admits = admits;
}

bool story_acts_itself(void) {
    return acts_itself;
}

NATIVE(jboolean, gate_Stops_begin, jstring name, jboolean itself) {
    story = string_text(jni, name);
    acts_itself = itself;
    rounds = declined_stop = 0;
    pending_method = NULL;
    return (!case_admits || case_admits(story.s)) &&
           HOLDS("", .can_generate_breakpoint_events = uses_breakpoints, .can_suspend = !itself);
}

NATIVE(void, gate_Stops_here, jobject given) {
    jthread self = NULL;
    jmethodID method = NULL;
    jlocation call = 0;
    if (rounds > 0 || !REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    gift = JNI(NewGlobalRef, given);
    if (REQUIRE(JVMTI(GetFrameLocation, self, 1, &method, &call)) &&
        REQUIRE(enable_event(JVMTI_EVENT_BREAKPOINT, self)) &&
        REQUIRE(JVMTI(SetBreakpoint, method, call + INVOKESTATIC_LENGTH))) {
        pending_location = call + INVOKESTATIC_LENGTH;
        pending_method = method;
    }
}

NATIVE(jlong, gate_Stops_amid, jlong operand) {
    Java_gate_Stops_here(jni, klass, NULL);
    return operand;
}

NATIVE(void, gate_Stops_serve) {
    jthread thread = waiting;
    if (!thread) return;
    bool suspended = REQUIRE(JVMTI(SuspendThread, thread));
    if (suspended) act(jni, thread);
    waiting = NULL;
    if (suspended) REQUIRE(JVMTI(ResumeThread, thread));
    JNI(DeleteGlobalRef, thread);
}

NATIVE(jboolean, gate_Stops_hasEffect) {
    jmethodID missed = atomic_exchange(&pending_method, NULL);
    if (!missed) return earlier_checks_ran("effect");
    blocked("", "the story ran past its breakpoint");
    JVMTI(ClearBreakpoint, missed, pending_location);
    return false;
}

NATIVE(jint, gate_Stops_declinedStop) {
    return declined_stop;
}

NATIVE(void, gate_Stops_end) {
    JNI(DeleteGlobalRef, atomic_exchange(&gift, NULL));
}
