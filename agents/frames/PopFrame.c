// Pops the top frame in every situation, and in stories that show what is undone and what stays.
#include <stdatomic.h>

#include "frames/values.h"

static jvmtiEnv *powerless;
static jvmtiError answer;
static atomic_bool was_declined; // the last story's PopFrame
static EventLog events;

static bool tries_without_capability(const Situation *at) {
    return at->suspended && same(at->state, "at-event") && at->kind == KIND_PLATFORM;
}

static bool admits_situation(const Situation *planned) {
    if (planned->self && !need_version(POP_OWN_FRAME_SINCE)) return false;
    return HOLDS("PopFrame", .can_pop_frame = 1) || tries_without_capability(planned);
}

static void probe(JNIEnv *jni UNUSED, const Situation *at) {
    if (tries_without_capability(at))
        CHECK_ERROR("no-capability", CALL(powerless, PopFrame, at->thread));
    CHECK_ERROR("PopFrame", answer = JVMTI(PopFrame, at->thread));
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    OBSERVE("PopFrame/effect", "%s: calls %d, returned %s", error_name(answer).s,
            (int)int_field(jni, at->target, "calls"), target_text(jni, at, "returned").s);
}

static void log_event(const char *event, jmethodID method) {
    if (same(method_name(method).s, "counted")) log_add(&events, "%s", event);
}

static void JNICALL on_method_entry(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                    jmethodID method) {
    log_event("MethodEntry", method);
}

static void JNICALL on_method_exit(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread,
                                   jmethodID method, jboolean by_exception UNUSED,
                                   jvalue result UNUSED) {
    log_event("MethodExit", method);
    if (!same(method_name(method).s, "watched")) return;
    OBSERVE("events", "%s%s", was_declined ? "OPAQUE_FRAME: " : "", log_take(&events).s);
    disable_event(JVMTI_EVENT_METHOD_ENTRY, thread);
    disable_event(JVMTI_EVENT_METHOD_EXIT, thread);
}

static void JNICALL on_frame_pop(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                 jmethodID method, jboolean by_exception UNUSED) {
    log_event("FramePop", method);
}

static void watch(jthread thread) {
    if (!HOLDS("events", .can_generate_method_entry_events = 1,
               .can_generate_method_exit_events = 1, .can_generate_frame_pop_events = 1))
        return;
    REQUIRE(enable_event(JVMTI_EVENT_METHOD_ENTRY, thread));
    REQUIRE(enable_event(JVMTI_EVENT_METHOD_EXIT, thread));
    REQUIRE(enable_event(JVMTI_EVENT_FRAME_POP, thread));
    REQUIRE(need_frame("events", JVMTI(NotifyFramePop, thread, 0)));
}

static jvmtiFrameInfo call;

static void JNICALL on_step(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jmethodID method,
                            jlocation location) {
    disable_event(JVMTI_EVENT_SINGLE_STEP, thread);
    OBSERVE("next-step", "%s at the call%+d", method_name(method).s,
            (int)(location - call.location));
    stop_again(jni, thread);
}

static bool has_one_frame(jthread thread) {
    jint count = 0;
    if (!REQUIRE(JVMTI(GetFrameCount, thread, &count))) return false;
    if (count != 1) unsupported("", "needs a thread with no frame below its run method");
    return count == 1;
}

// The second stop of the story "twice" is at the step that follows the first pop.
static void stop_at_next_step(jthread thread) {
    const char *dependents[] = {"next-step", "again", "effect"};
    for (int i = 0; i < COUNT_OF(dependents); i++)
        HOLDS(dependents[i], .can_generate_single_step_events = 1);
    if (!HAS(.can_generate_single_step_events = 1)) return;
    REQUIRE(JVMTI(GetFrameLocation, thread, 1, &call.method, &call.location));
    REQUIRE(enable_event(JVMTI_EVENT_SINGLE_STEP, thread));
}

static bool admits_story(const char *story UNUSED) {
    if (story_acts_itself() && !need_version(POP_OWN_FRAME_SINCE)) return false;
    return HOLDS("", .can_pop_frame = 1);
}

static void act(JNIEnv *jni UNUSED, const Stop *stop) {
    IN_SEQUENCE("");
    if (same(stop->story, "only-frame") && !has_one_frame(stop->thread)) return;
    if (same(stop->story, "events")) watch(stop->thread);
    if (same(stop->story, "twice") && stop->round == 0) stop_at_next_step(stop->thread);
    jvmtiError error = JVMTI_ERROR_NONE;
    CHECK_ERROR(stop->round == 0 ? "PopFrame" : "again", error = JVMTI(PopFrame, stop->thread));
    // These two frames cannot be popped on any VM, so their stories have one effect.
    if (!same(stop->story, "only-frame") && !same(stop->story, "native-caller"))
        may_decline(stop, error);
    if (error == JVMTI_ERROR_OPAQUE_FRAME && same(stop->story, "twice") && stop->round == 0) {
        disable_event(JVMTI_EVENT_SINGLE_STEP, stop->thread);
        unsupported("next-step", "needs a VM that pops the first frame");
        unsupported("again", "needs a VM that pops the first frame");
    }
    was_declined = error == JVMTI_ERROR_OPAQUE_FRAME;
}

NATIVE(jint, PopFrame_callFromNative, jobject receiver) {
    jmethodID counted = find_method(klass, "counted");
    // An exception goes on to the caller.
    return counted ? JNI(CallIntMethod, receiver, counted) : 0;
}

ON_LOAD {
    powerless = new_environment();
    if (!powerless) return;
    WANT(.can_pop_frame = 1, .can_generate_method_entry_events = 1,
         .can_generate_method_exit_events = 1, .can_generate_frame_pop_events = 1,
         .can_generate_single_step_events = 1);
    use_situations(probe, afterwards);
    admit_situations(admits_situation);
    use_stops(act);
    admit_stories(admits_story);
    ON_EVENT(MethodEntry, on_method_entry);
    ON_EVENT(MethodExit, on_method_exit);
    ON_EVENT(FramePop, on_frame_pop);
    ON_EVENT(SingleStep, on_step);
}
