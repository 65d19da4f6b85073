// Events on other threads than the target are ignored, so the state here is its alone.
#include <string.h>

#include "support/any_event.h"
#include "support/gate.h"

static jvmtiEvent kind;
static jobject model, last_reported; // global references
static jsize model_length;           // -1 if it is no array
static jshort mark;
static bool has_sampled, is_for_one_thread;
static _Thread_local bool is_listening;
static struct {
    int made, reported, events, filled;
    Text flaw;
} seen;

static const char *event_name(void) {
    return kind == JVMTI_EVENT_VM_OBJECT_ALLOC ? "VMObjectAlloc" : "SampledObjectAlloc";
}

static jsize length_of(JNIEnv *jni, jobject object) {
    return class_name(JNI(GetObjectClass, object)).s[0] == '[' ? JNI(GetArrayLength, object) : -1;
}

// The original of each clone has a mark at its very end.
static bool is_filled(JNIEnv *jni, jobject object, jclass klass) {
    Text name = class_name(klass);
    if (strcmp(name.s, "AllocationEvents$Item") == 0) return int_field(jni, object, "mark") == mark;
    if (model_length < 0) return false;
    if (strcmp(name.s, "[S") != 0) return JNI(GetObjectArrayElement, object, model_length - 1);
    jshort last = 0;
    JNI(GetShortArrayRegion, object, model_length - 1, 1, &last);
    return no_exception(jni) && last == mark;
}

static bool has_frame_of_way(JNIEnv *jni) {
    jvmtiFrameInfo frames[16];
    jint count = 0;
    JVMTI(GetStackTrace, NULL, 0, COUNT_OF(frames), frames, &count);
    for (jint i = 0; i < count; i++)
        if (strstr(qualified_method_name(jni, frames[i].method).s, "lambda$checkEachWay"))
            return true;
    return false;
}

static void find_flaw(const Event *event) {
    JNIEnv *jni = event->jni;
    jlong size = -1;
    JVMTI(GetObjectSize, event->object, &size);
    if (size != event->number)
        seen.flaw = text("size %lld in place of %lld", (long long)event->number, (long long)size);
    if (!JNI(IsSameObject, event->klass, JNI(GetObjectClass, event->object)))
        seen.flaw = text("the class %s", class_name(event->klass).s);
    if (strcmp(thread_name(jni, event->thread).s, "target") != 0)
        seen.flaw = text("the thread %s", thread_name(jni, event->thread).s);
    if (!has_frame_of_way(jni)) seen.flaw = text("a stack without the allocating method");
}

static void forget(JNIEnv *jni, jobject *reference) {
    if (*reference) JNI(DeleteGlobalRef, *reference);
    *reference = NULL;
}

// A class library may make an empty array of the same class on the way, to learn that class.
static void on_allocation(const Event *event) {
    JNIEnv *jni = event->jni;
    if (!is_listening) return;
    has_sampled = true;
    jclass klass = JNI(GetObjectClass, event->object);
    if (!JNI(IsSameObject, klass, JNI(GetObjectClass, model)) ||
        length_of(jni, event->object) != model_length)
        return;
    seen.events++;
    seen.filled += is_filled(jni, event->object, klass);
    find_flaw(event);
    forget(jni, &last_reported);
    last_reported = JNI(NewGlobalRef, event->object);
}

static void switch_event(jvmtiEventMode mode) {
    jthread self = NULL;
    if (is_for_one_thread) REQUIRE(JVMTI(GetCurrentThread, &self));
    is_listening = mode == JVMTI_ENABLE;
    REQUIRE(JVMTI(SetEventNotificationMode, mode, kind, self));
}

NATIVE(jboolean, AllocationEvents_begin, jstring way, jboolean is_sampled, jobject like) {
    kind = is_sampled ? JVMTI_EVENT_SAMPLED_OBJECT_ALLOC : JVMTI_EVENT_VM_OBJECT_ALLOC;
    if (!holds_event(event_name(), kind)) return false;
    if (is_sampled && !REQUIRE(JVMTI(SetHeapSamplingInterval, 0))) return false;
    // Nothing from here to the end of the check makes a virtual thread leave its carrier.
    if (!check_begin("%s/%s", event_name(), string_text(jni, way).s)) return false;
    memset(&seen, 0, sizeof seen);
    has_sampled = false;
    is_for_one_thread = strcmp(string_text(jni, way).s, "for-one-thread") == 0;
    model = JNI(NewGlobalRef, like);
    model_length = length_of(jni, like);
    switch_event(JVMTI_ENABLE);
    return true;
}

NATIVE(jboolean, AllocationEvents_takeSampled) {
    bool had_sampled = has_sampled;
    has_sampled = false;
    return had_sampled;
}

NATIVE(jshort, AllocationEvents_nextMark) {
    return ++mark;
}

NATIVE(void, AllocationEvents_made, jobject object) {
    seen.made++;
    seen.reported += JNI(IsSameObject, object, last_reported);
}

NATIVE(void, AllocationEvents_finish, jstring way, jboolean is_copy) {
    switch_event(JVMTI_DISABLE);
    forget(jni, &model);
    forget(jni, &last_reported);
    Text result = text("%d of %d objects", seen.reported, seen.made);
    if (seen.events != seen.reported) text_add(&result, ", ", "in %d events", seen.events);
    if (seen.flaw.s[0]) text_add(&result, ", ", "with %s", seen.flaw.s);
    check_result("%s", result.s);
    if (!is_copy) return;
    OBSERVE(ID("%s/%s/contents", event_name(), string_text(jni, way).s), "%s blank",
            seen.events > seen.filled ? "some" : "none");
}

NATIVE(void, AllocationEvents_excuse, jstring way, jstring reason) {
    Text why = string_text(jni, reason);
    unsupported(ID("VMObjectAlloc/%s", string_text(jni, way).s), "%s", why.s);
    unsupported(ID("SampledObjectAlloc/%s", string_text(jni, way).s), "%s", why.s);
}

NATIVE(jobject, AllocationEvents_newObject, jclass type) {
    jmethodID constructor = JNI(GetMethodID, type, "<init>", "()V");
    return constructor ? JNI(NewObject, type, constructor) : NULL;
}

NATIVE(jobject, AllocationEvents_allocObject, jclass type) {
    return JNI(AllocObject, type);
}

NATIVE(jobject, AllocationEvents_newShortArray, jint length) {
    return JNI(NewShortArray, length);
}

NATIVE(jobject, AllocationEvents_newObjectArray, jclass component, jint length) {
    return JNI(NewObjectArray, length, component, NULL);
}

ON_LOAD {
    use_any_event(on_allocation);
}
