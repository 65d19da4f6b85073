// Forces a return of each type, and shows what the caller got.
#include <stdatomic.h>
#include <stdint.h>

#include "frames/values.h"

static jvmtiEnv *powerless;
static jvmtiError answer;
static atomic_bool was_declined; // the last story's call
static EventLog exits;
static EventLog pops;

static Type type_of(const char *name) {
    for (Type type = LONG; type <= VOID; type++)
        if (strstr(name, type_name(type))) return type;
    return INT;
}

static void pass_bad_arguments(JNIEnv *jni, jthread thread, Type right) {
    CHECK_ERROR(ID("no-capability/ForceEarlyReturn%s", type_name(right)),
                force_return(powerless, thread, right, new_value(jni, right)));
    if (!HOLDS("", .can_force_early_return = 1)) return;
    for (Type type = INT; type <= VOID; type++)
        if (type != right)
            CHECK_ERROR(ID("other-type/ForceEarlyReturn%s", type_name(type)),
                        force_return(jvmti, thread, type, new_value(jni, type)));
}

static bool tries_bad_arguments(const Situation *at) {
    return at->suspended && same(at->state, "at-event") && at->kind != KIND_CARRIER;
}

// The first of the bad calls needs no capability.
static bool admits_situation(const Situation *planned) {
    return tries_bad_arguments(planned) || HOLDS("", .can_force_early_return = 1);
}

static void probe(JNIEnv *jni, const Situation *at) {
    Type type = type_of(at->variant);
    if (tries_bad_arguments(at)) pass_bad_arguments(jni, at->thread, type);
    jvalue value = new_value(jni, type);
    CHECK_ERROR(ID("ForceEarlyReturn%s", type_name(type)),
                answer = force_return(jvmti, at->thread, type, value));
    if (type != OBJECT) return;
    // Nothing but the request keeps the object now.
    JNI(DeleteLocalRef, value.l);
    if (at->suspended && same(at->state, "at-event")) REQUIRE(JVMTI(ForceGarbageCollection));
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    OBSERVE(ID("ForceEarlyReturn%s/effect", type_name(type_of(at->variant))), "%s: %s",
            error_name(answer).s, target_text(jni, at, "returned").s);
}

static void JNICALL on_method_exit(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread,
                                   jmethodID method, jboolean by_exception, jvalue result) {
    log_add(&exits, "%s %s %lld", method_name(method).s, by_exception ? "threw" : "returned",
            (long long)result.j);
    disable_event(JVMTI_EVENT_METHOD_EXIT, thread);
}

static void JNICALL on_frame_pop(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                 jmethodID method, jboolean by_exception) {
    log_add(&pops, "%s %s", method_name(method).s, by_exception ? "threw" : "returned");
}

static void watch(jthread thread) {
    IN_SEQUENCE("");
    if (HOLDS("MethodExit", .can_generate_method_exit_events = 1))
        REQUIRE(enable_event(JVMTI_EVENT_METHOD_EXIT, thread));
    if (!HOLDS("FramePop", .can_generate_frame_pop_events = 1)) return;
    REQUIRE(enable_event(JVMTI_EVENT_FRAME_POP, thread));
    REQUIRE(need_frame("FramePop", JVMTI(NotifyFramePop, thread, 0)));
}

static jvalue value_for(JNIEnv *jni, const Stop *stop, Type type) {
    if (type == OBJECT) return (jvalue){.l = stop->gift};
    if (same(stop->story, "boolean")) return (jvalue){.i = JNI_TRUE};
    if (same(stop->story, "byte")) return (jvalue){.i = INT8_MIN};
    if (same(stop->story, "char")) return (jvalue){.i = UINT16_MAX};
    if (same(stop->story, "short")) return (jvalue){.i = INT16_MIN};
    return new_value(jni, type);
}

static bool admits_story(const char *story UNUSED) {
    return HOLDS("", .can_force_early_return = 1);
}

static void act(JNIEnv *jni, const Stop *stop) {
    Type type = type_of(stop->story);
    if (same(stop->story, "eventsLong")) watch(stop->thread);
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    jthread thread = JNI(IsSameObject, self, stop->thread) ? NULL : stop->thread;
    jvmtiError error = JVMTI_ERROR_NONE;
    CHECK_ERROR(ID("ForceEarlyReturn%s", type_name(type)),
                error = force_return(jvmti, thread, type, value_for(jni, stop, type)));
    was_declined = may_decline(stop, error) == JVMTI_ERROR_OPAQUE_FRAME;
}

NATIVE(jlong, ForceEarlyReturn_callFromNative) {
    jmethodID method = find_method(klass, "midExpression");
    // An exception goes on to the caller.
    return method ? JNI(CallStaticLongMethod, klass, method, (jlong)1) : 0;
}

NATIVE(void, ForceEarlyReturn_printEvents) {
    OBSERVE("MethodExit", "%s%s", was_declined ? "OPAQUE_FRAME: " : "", log_take(&exits).s);
    OBSERVE("FramePop", "%s", log_take(&pops).s);
}

ON_LOAD {
    powerless = new_environment();
    if (!powerless) return;
    WANT(.can_force_early_return = 1, .can_generate_method_exit_events = 1,
         .can_generate_frame_pop_events = 1);
    use_situations(probe, afterwards);
    admit_situations(admits_situation);
    use_stops(act);
    admit_stories(admits_story);
    ON_EVENT(MethodExit, on_method_exit);
    ON_EVENT(FramePop, on_frame_pop);
}
