// A VM may queue ObjectFree events for another thread to send. No event follows VMDeath, so what is
// still queued then is lost. The first callback is slow, so that such a VM does have a queue.
#include <stdatomic.h>

#include "support/gate.h"

enum { OBJECTS = 20, MAX_COLLECTIONS = 5, SLOW_POLLS = 180 };

static atomic_int frees;
static atomic_bool is_dead;
static bool are_collected;

static void JNICALL on_free(jvmtiEnv *env UNUSED, jlong tag UNUSED) {
    if (frees++ > 0) return;
    for (int polls = 0; polls < SLOW_POLLS && !is_dead; polls++)
        wait_pause(polls);
}

static void JNICALL on_death(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED) {
    int sent = frees;
    is_dead = true;
    if (!are_collected) return;
    if (scope("collection"))
        OBSERVE("ObjectFree", "%s before VMDeath",
                sent == OBJECTS  ? "one for each object"
                : sent < OBJECTS ? "too few"
                                 : "too many");
    transcript_end();
}

static bool are_gone(JNIEnv *jni, const jweak *objects) {
    for (int i = 0; i < OBJECTS; i++)
        if (!JNI(IsSameObject, objects[i], NULL)) return false;
    return true;
}

NATIVE(void, LastFrees_collectTaggedObjects) {
    if (!REQUIRE(enable_event(JVMTI_EVENT_OBJECT_FREE, NULL)) ||
        !REQUIRE(enable_event(JVMTI_EVENT_VM_DEATH, NULL)))
        return;
    if (JNI(PushLocalFrame, OBJECTS) != JNI_OK) return;
    jweak objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        jobject object = JNI(NewIntArray, 1);
        objects[i] = JNI(NewWeakGlobalRef, object);
        REQUIRE(JVMTI(SetTag, object, i + 1));
    }
    JNI(PopLocalFrame, NULL);
    for (int i = 0; i < MAX_COLLECTIONS && !are_gone(jni, objects); i++)
        REQUIRE(JVMTI(ForceGarbageCollection));
    are_collected = are_gone(jni, objects);
    for (int i = 0; i < OBJECTS; i++)
        JNI(DeleteWeakGlobalRef, objects[i]);
    if (are_collected)
        defer_transcript_end();
    else
        blocked("", "an unreachable object was not collected");
}

ON_LOAD {
    if (!NEED(.can_tag_objects = 1, .can_generate_object_free_events = 1)) return;
    ON_EVENT(ObjectFree, on_free);
    ON_EVENT(VMDeath, on_death);
}
