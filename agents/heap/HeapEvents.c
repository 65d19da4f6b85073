#include <stdatomic.h>
#include <string.h>

#include "support/gate.h"

#define DOOMED_TAG 0x1122334455667788LL
#define KEPT_TAG 0x0122334455667788LL
#define MAX_COLLECTIONS 5

static atomic_int starts, finishes, unpaired, doomed_frees, other_frees, samples, wrong_samples;
static EventLog vm_allocations, exhaustions;

// The two events of a collection are switched one after the other, and another thread may collect
// in between. So they need only alternate while both are on, and either may come first.
static atomic_bool are_both_on;
static _Atomic enum Edge { NO_EDGE, START, FINISH } last_edge;

static void note_edge(enum Edge edge) {
    if (are_both_on) unpaired += atomic_exchange(&last_edge, edge) == edge;
}

static void JNICALL on_start(jvmtiEnv *env UNUSED) {
    starts++;
    note_edge(START);
}

static void JNICALL on_finish(jvmtiEnv *env UNUSED) {
    finishes++;
    note_edge(FINISH);
}

static void JNICALL on_free(jvmtiEnv *env UNUSED, jlong tag) {
    atomic_fetch_add(tag == DOOMED_TAG ? &doomed_frees : &other_frees, 1);
}

// Collects until a tagged object is gone. False, with the scope blocked, if it stays.
static bool collect_a_tagged_object(JNIEnv *jni) {
    jobject doomed = JNI(NewIntArray, 1);
    jweak weak = JNI(NewWeakGlobalRef, doomed);
    if (HAS(.can_tag_objects = 1)) REQUIRE(JVMTI(SetTag, doomed, DOOMED_TAG));
    JNI(DeleteLocalRef, doomed);
    for (int i = 0; i < MAX_COLLECTIONS && !JNI(IsSameObject, weak, NULL); i++)
        REQUIRE(JVMTI(ForceGarbageCollection));
    bool is_gone = JNI(IsSameObject, weak, NULL);
    JNI(DeleteWeakGlobalRef, weak);
    if (!is_gone) blocked("", "an unreachable object was not collected");
    return is_gone;
}

static void set_collection_events(jvmtiEventMode mode) {
    if (HAS(.can_generate_garbage_collection_events = 1)) {
        REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_GARBAGE_COLLECTION_START, NULL));
        REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, NULL));
    }
    if (HAS(.can_generate_object_free_events = 1))
        REQUIRE(JVMTI(SetEventNotificationMode, mode, JVMTI_EVENT_OBJECT_FREE, NULL));
}

static void observe_collection(const char *state) {
    OBSERVE(ID("GarbageCollectionStart/%s", state), "%s", starts ? "sent" : "none");
    OBSERVE(ID("GarbageCollectionFinish/%s", state), "%s",
            unpaired || !starts != !finishes ? "unpaired"
            : finishes                       ? "paired"
                                             : "none");
    OBSERVE(ID("ObjectFree/%s", state), "%d for the dead object, %d others", doomed_frees,
            other_frees);
    starts = finishes = unpaired = doomed_frees = other_frees = 0;
}

NATIVE(void, HeapEvents_checkCollection) {
    HOLDS("GarbageCollectionStart", .can_generate_garbage_collection_events = 1);
    HOLDS("GarbageCollectionFinish", .can_generate_garbage_collection_events = 1);
    bool sends_frees =
        HOLDS("ObjectFree", .can_tag_objects = 1, .can_generate_object_free_events = 1);
    if (HOLDS("GetObjectsWithTags", .can_tag_objects = 1) &&
        !REQUIRE(JVMTI(SetTag, JNI(NewIntArray, 1), KEPT_TAG)))
        return;
    set_collection_events(JVMTI_ENABLE);
    are_both_on = true;
    if (!collect_a_tagged_object(jni)) return;
    // A missing event shows only in the collection after it.
    REQUIRE(JVMTI(ForceGarbageCollection));
    if (sends_frees) WAIT_UNTIL(doomed_frees > 0);
    are_both_on = false;
    set_collection_events(JVMTI_DISABLE);
    observe_collection("enabled");

    if (!collect_a_tagged_object(jni)) return;
    let_others_run();
    observe_collection("disabled");
    jint count = -1;
    CHECK("GetObjectsWithTags/freed",
          JVMTI(GetObjectsWithTags, 2, (jlong[]){DOOMED_TAG, KEPT_TAG}, &count, NULL, NULL), "%d",
          count);
}

static bool are_arguments_right(JNIEnv *jni, jthread thread, jobject object, jclass object_class,
                                jlong size) {
    jlong true_size = -1;
    JVMTI(GetObjectSize, object, &true_size);
    return size == true_size && JNI(IsSameObject, object_class, JNI(GetObjectClass, object)) &&
           strcmp(thread_name(jni, thread).s, "target") == 0;
}

static void JNICALL on_sample(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jobject object,
                              jclass object_class, jlong size) {
    if (strcmp(class_name(object_class).s, "[S") != 0 || JNI(GetArrayLength, object) != 2048)
        return;
    samples++;
    wrong_samples += !are_arguments_right(jni, thread, object, object_class, size);
}

static void JNICALL on_vm_allocation(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                     jobject object, jclass object_class, jlong size) {
    if (strcmp(class_name(object_class).s, "[LHeapEvents$Probe;") != 0) return;
    log_add(&vm_allocations, "%s arguments",
            are_arguments_right(jni, thread, object, object_class, size) ? "right" : "wrong");
}

static void JNICALL on_exhausted(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jint flags,
                                 const void *reserved UNUSED, const char *description) {
    log_add(&exhaustions, "%s%s%s%s",
            flags & JVMTI_RESOURCE_EXHAUSTED_OOM_ERROR ? "OOM_ERROR " : "",
            flags & JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP ? "JAVA_HEAP " : "",
            flags & JVMTI_RESOURCE_EXHAUSTED_THREADS ? "THREADS " : "",
            description && *description ? "described" : "not described");
}

// Reports only the event's own checks as unsupported, since three events share a scope.
static bool watch(const char *name, jvmtiEvent event, const jvmtiCapabilities *needed,
                  bool enable) {
    return holds_capabilities(name, needed) &&
           REQUIRE(enable ? enable_event(event, NULL) : disable_event(event, NULL));
}

NATIVE(jboolean, HeapEvents_watchSamples, jint interval, jboolean enable) {
    samples = wrong_samples = 0;
    return watch("SampledObjectAlloc", JVMTI_EVENT_SAMPLED_OBJECT_ALLOC,
                 CAPABILITIES(.can_generate_sampled_object_alloc_events = 1), enable) &&
           REQUIRE(JVMTI(SetHeapSamplingInterval, interval));
}

// An interval of eight arrays samples about one in eight; the bounds are far from that.
NATIVE(void, HeapEvents_reportSamples, jstring id, jint allocated) {
    const char *share = samples == 0               ? "none"
                        : samples > allocated      ? "more events than objects"
                        : samples == allocated     ? "an event for each object"
                        : samples < allocated / 32 ? "very few"
                        : samples > allocated / 2  ? "most"
                                                   : "a share";
    OBSERVE(ID("SampledObjectAlloc/%s", string_text(jni, id).s), "%s%s", share,
            wrong_samples ? ", with wrong arguments" : "");
}

NATIVE(jboolean, HeapEvents_watchVmAllocations, jboolean enable) {
    return watch("VMObjectAlloc", JVMTI_EVENT_VM_OBJECT_ALLOC,
                 CAPABILITIES(.can_generate_vm_object_alloc_events = 1), enable);
}

NATIVE(void, HeapEvents_allocateThroughJni, jclass component) {
    JNI(NewObjectArray, 3, component, NULL);
}

NATIVE(void, HeapEvents_reportVmAllocations, jstring id) {
    Text seen = log_take(&vm_allocations);
    OBSERVE(ID("VMObjectAlloc/%s", string_text(jni, id).s), "%s", seen.s);
}

NATIVE(jboolean, HeapEvents_watchExhaustion, jboolean enable) {
    return watch("ResourceExhausted", JVMTI_EVENT_RESOURCE_EXHAUSTED,
                 CAPABILITIES(.can_generate_resource_exhaustion_heap_events = 1), enable);
}

NATIVE(void, HeapEvents_reportExhaustion, jstring id) {
    Text seen = log_take(&exhaustions);
    OBSERVE(ID("ResourceExhausted/%s", string_text(jni, id).s), "%s", seen.s);
}

NATIVE(void, HeapEvents_checkErrors) {
    jvmtiEnv *bare = need_version(11) ? new_environment() : NULL;
    if (!bare) return;
    CHECK_ERROR("SetHeapSamplingInterval/no-capability", CALL(bare, SetHeapSamplingInterval, 1024));
    CALL(bare, DisposeEnvironment);
    if (!HOLDS("", .can_generate_sampled_object_alloc_events = 1)) return;
    CHECK_ERROR("SetHeapSamplingInterval/negative", JVMTI(SetHeapSamplingInterval, -1));
    CHECK_ERROR("SetHeapSamplingInterval/largest", JVMTI(SetHeapSamplingInterval, 0x7FFFFFFF));
    CHECK_ERROR("SetHeapSamplingInterval/zero", JVMTI(SetHeapSamplingInterval, 0));
}

ON_LOAD {
    WANT(.can_tag_objects = 1, .can_generate_object_free_events = 1,
         .can_generate_garbage_collection_events = 1, .can_generate_sampled_object_alloc_events = 1,
         .can_generate_vm_object_alloc_events = 1,
         .can_generate_resource_exhaustion_heap_events = 1);
    ON_EVENT(GarbageCollectionStart, on_start);
    ON_EVENT(GarbageCollectionFinish, on_finish);
    ON_EVENT(ObjectFree, on_free);
    ON_EVENT(SampledObjectAlloc, on_sample);
    ON_EVENT(VMObjectAlloc, on_vm_allocation);
    ON_EVENT(ResourceExhausted, on_exhausted);
}
