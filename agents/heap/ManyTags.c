// Each object is tagged with its number above FIRST_TAG.
#include "support/gate.h"
#include "support/roll.h"

static const jlong FIRST_TAG = (jlong)1 << 40;

static Roll found, freed;
static jlong tags[MANY];
static jweak objects[MANY];

static void JNICALL on_free(jvmtiEnv *env UNUSED, jlong tag) {
    roll_mark(&freed, tag - FIRST_TAG);
}

static jint JNICALL on_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              jint length UNUSED, void *data UNUSED) {
    roll_mark(&found, *tag - FIRST_TAG);
    return 0;
}

static Text take_pairs(JNIEnv *jni, jint count, jobject *listed, jlong *their_tags) {
    for (jint i = 0; i < count; i++) {
        jlong number = their_tags[i] - FIRST_TAG;
        if (number >= 0 && number < MANY && JNI(IsSameObject, listed[i], objects[number]))
            roll_mark(&found, number);
    }
    deallocate((void *)listed);
    deallocate(their_tags);
    return roll_take(&found);
}

static bool check_live(JNIEnv *jni) {
    for (int i = 0; i < MANY; i++) {
        jobject object = JNI(NewIntArray, 1);
        tags[i] = FIRST_TAG + i;
        if (!no_exception(jni) || !REQUIRE(JVMTI(SetTag, object, tags[i]))) return false;
        objects[i] = JNI(NewWeakGlobalRef, object);
    }
    jint count = 0;
    jobject *listed = NULL;
    jlong *their_tags = NULL;
    jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = on_object};
    CHECK("GetObjectsWithTags", JVMTI(GetObjectsWithTags, MANY, tags, &count, &listed, &their_tags),
          "%s", take_pairs(jni, count, listed, their_tags).s);
    CHECK("IterateThroughHeap",
          JVMTI(IterateThroughHeap, JVMTI_HEAP_FILTER_UNTAGGED, NULL, &callbacks, NULL), "%s",
          roll_take(&found).s);
    return true;
}

static bool are_collected(JNIEnv *jni) {
    if (!REQUIRE(JVMTI(ForceGarbageCollection))) return true;
    for (int i = 0; i < MANY; i++)
        if (!JNI(IsSameObject, objects[i], NULL)) return false;
    return true;
}

static void check_freed(JNIEnv *jni) {
    enum { MOST_COLLECTIONS = 5 };
    for (int round = 0; round < MOST_COLLECTIONS; round++) {
        if (!are_collected(jni)) continue;
        WAIT_UNTIL(freed.total >= MANY);
        OBSERVE("ObjectFree", "%s", roll_take(&freed).s);
        return;
    }
    unsupported("ObjectFree", "the VM has not collected the objects");
}

NATIVE(void, ManyTags_check) {
    bool sends_frees = HOLDS("ObjectFree", .can_generate_object_free_events = 1) &&
                       REQUIRE(enable_event(JVMTI_EVENT_OBJECT_FREE, NULL));
    JNI(PushLocalFrame, 2 * MANY + 16);
    if (!no_exception(jni)) return;
    bool are_tagged = check_live(jni);
    JNI(PopLocalFrame, NULL);
    if (are_tagged && sends_frees) check_freed(jni);
    for (int i = 0; i < MANY && objects[i]; i++)
        JNI(DeleteWeakGlobalRef, objects[i]);
}

ON_LOAD {
    if (!NEED(.can_tag_objects = 1)) return;
    WANT(.can_generate_object_free_events = 1);
    ON_EVENT(ObjectFree, on_free);
}
