#include <stdatomic.h>

#include "support/gate.h"

static jfieldID watched;
static atomic_int field_events;
static _Atomic(jthread) passenger;
static atomic_bool has_passenger_stepped;

#define FIELD_PARAMETERS                                                                      \
    jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED, jmethodID method UNUSED, \
        jlocation location UNUSED, jclass holder UNUSED, jobject object UNUSED,               \
        jfieldID field UNUSED

static void JNICALL on_access(FIELD_PARAMETERS) {
    field_events++;
}

static void JNICALL on_modification(FIELD_PARAMETERS, char type UNUSED, jvalue value UNUSED) {
    field_events++;
}

static void JNICALL on_step(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                            jmethodID method UNUSED, jlocation location UNUSED) {
    if (!has_passenger_stepped && JNI(IsSameObject, thread, passenger))
        has_passenger_stepped = true;
}

static void JNICALL on_end(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED) {
}

static bool admits_carrier(const Situation *planned UNUSED) {
    return HOLDS("", .can_generate_single_step_events = 1);
}

static void step_above_carrier(JNIEnv *jni, const Situation *at) {
    if (!REQUIRE(enable_event(JVMTI_EVENT_THREAD_END, at->subject))) return;
    passenger = JNI(NewGlobalRef, at->runner);
    if (check_begin("SingleStep") && check_succeeded(enable_event(JVMTI_EVENT_SINGLE_STEP, NULL))) {
        WAIT_UNTIL(has_passenger_stepped);
        REQUIRE(disable_event(JVMTI_EVENT_SINGLE_STEP, NULL));
        check_result("the virtual thread %s", has_passenger_stepped ? "steps" : "does not step");
    }
    REQUIRE(disable_event(JVMTI_EVENT_THREAD_END, at->subject));
}

static void forget_passenger(JNIEnv *jni, const Situation *at UNUSED) {
    JNI(DeleteGlobalRef, atomic_exchange(&passenger, NULL));
}

NATIVE(jboolean, EventsForOthers_watchFor, jthread thread) {
    if (!HOLDS("", .can_generate_field_access_events = 1,
               .can_generate_field_modification_events = 1))
        return false;
    if (!watched) {
        watched = JNI(GetStaticFieldID, klass, "watched", "Ljava/lang/Object;");
        if (!no_exception(jni) || !REQUIRE(JVMTI(SetFieldAccessWatch, klass, watched)) ||
            !REQUIRE(JVMTI(SetFieldModificationWatch, klass, watched)))
            return false;
    }
    return REQUIRE(enable_event(JVMTI_EVENT_FIELD_ACCESS, thread)) &&
           REQUIRE(enable_event(JVMTI_EVENT_FIELD_MODIFICATION, thread));
}

NATIVE(void, EventsForOthers_touch, jobject value) {
    if (check_begin("FieldAccess")) {
        bool is_right = JNI(IsSameObject, JNI(GetStaticObjectField, klass, watched), value);
        check_result("%s, %d events", is_right ? "its value" : "another value",
                     atomic_exchange(&field_events, 0));
    }
    if (check_begin("FieldModification")) {
        JNI(SetStaticObjectField, klass, watched, value);
        check_result("%d events", atomic_exchange(&field_events, 0));
    }
}

ON_LOAD {
    WANT(.can_generate_field_access_events = 1, .can_generate_field_modification_events = 1,
         .can_generate_single_step_events = 1);
    use_situations(step_above_carrier, forget_passenger);
    admit_situations(admits_carrier);
    ON_EVENT(FieldAccess, on_access);
    ON_EVENT(FieldModification, on_modification);
    ON_EVENT(SingleStep, on_step);
    ON_EVENT(ThreadEnd, on_end);
}
