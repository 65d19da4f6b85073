// The "fresh" class is the last that was defined. A sampler's reference keeps it loaded, while the
// older ones go.
#include <string.h>

#include "support/gate.h"
#include "support/references.h"
#include "support/sampling.h"

#define STATUS(name) JVMTI_CLASS_STATUS_##name

// What the written class declares.
enum { METHODS = 8, FIELDS = 2, INTERFACES = 1 };
enum { STORED_IDS = 32, MAX_FRAMES = 32, PASSING_TAG = 1 };

static jclass fixture;
static jfieldID fresh_field, collecting_field, laps_field;
static jthread loader_thread;
static jlong last_tag = PASSING_TAG;

static jclass fresh_class(JNIEnv *jni) {
    return JNI(GetStaticObjectField, fixture, fresh_field);
}

static void expect_classes(JNIEnv *jni, References classes, jclass fresh) {
    for (jint i = 0; i < classes.count; i++) {
        jint status = 0;
        expect(!JVMTI(GetClassStatus, classes.items[i], &status), "an entry is no class");
    }
    jint times = occurrences(jni, classes, fresh);
    expect(times == 1, "a loaded class is %s", times ? "listed twice" : "missing");
    release(jni, classes);
}

static void sample_loaded(JNIEnv *jni) {
    jclass fresh = fresh_class(jni);
    References classes = {0};
    if (expect_success(JVMTI(GetLoadedClasses, &classes.count, &classes.items)))
        expect_classes(jni, classes, fresh);
}

static void sample_loader(JNIEnv *jni) {
    jclass fresh = fresh_class(jni);
    jobject loader = NULL;
    References classes = {0};
    if (expect_success(JVMTI(GetClassLoader, fresh, &loader)) &&
        expect_success(JVMTI(GetClassLoaderClasses, loader, &classes.count, &classes.items)))
        expect_classes(jni, classes, fresh);
}

static void sample_modules(JNIEnv *jni) {
    jobject module = JNI(GetModule, fresh_class(jni));
    References modules = {0};
    if (!no_exception(jni) || !expect_success(JVMTI(GetAllModules, &modules.count, &modules.items)))
        return;
    jclass module_class = JNI(GetObjectClass, module);
    for (jint i = 0; i < modules.count; i++)
        expect(modules.items[i] && JNI(IsInstanceOf, modules.items[i], module_class),
               "an entry is no module");
    expect(occurrences(jni, modules, module) == 1, "a live loader's module is not listed once");
    release(jni, modules);
}

static jint status_of(jclass type) {
    jint status = 0;
    expect_success(JVMTI(GetClassStatus, type, &status));
    return status;
}

static void sample_status(JNIEnv *jni) {
    jclass fresh = fresh_class(jni);
    jint earlier = status_of(fresh), later = status_of(fresh);
    expect(!(earlier & ~later), "a bit is lost");
    expect(!(later & ~(STATUS(VERIFIED) | STATUS(PREPARED) | STATUS(INITIALIZED))),
           "ERROR, ARRAY, PRIMITIVE or an unknown bit");
    expect(!(later & STATUS(INITIALIZED)) || later & STATUS(PREPARED),
           "INITIALIZED without PREPARED");
}

// `before` is the status from before the call.
static void expect_members(jclass type, jint before, jvmtiError error, jint count, jint declared) {
    if (error == JVMTI_ERROR_CLASS_NOT_PREPARED) {
        expect(!(before & STATUS(PREPARED)), "CLASS_NOT_PREPARED for a prepared class");
    } else if (expect_success(error)) {
        expect(status_of(type) & STATUS(PREPARED), "members of a class that is not prepared");
        expect(count == declared, "%d members of %d", (int)count, (int)declared);
    }
}

#define MEMBER_SAMPLER(name, Function, Member, declared)             \
    static void name(JNIEnv *jni) {                                  \
        jclass fresh = fresh_class(jni);                             \
        jint before = status_of(fresh), count = -1;                  \
        __typeof__(Member) *members = NULL;                          \
        jvmtiError error = JVMTI(Function, fresh, &count, &members); \
        expect_members(fresh, before, error, count, declared);       \
        deallocate((void *)members);                                 \
    }
MEMBER_SAMPLER(sample_methods, GetClassMethods, jmethodID, METHODS)
MEMBER_SAMPLER(sample_fields, GetClassFields, jfieldID, FIELDS)
MEMBER_SAMPLER(sample_interfaces, GetImplementedInterfaces, jclass, INTERFACES)

// A tag does not keep a class loaded, so some of these are on their way out.
static void sample_tags(JNIEnv *jni) {
    jclass fresh = fresh_class(jni);
    References classes = {0};
    if (expect_success(JVMTI(SetTag, fresh, PASSING_TAG)) &&
        expect_success(JVMTI(GetObjectsWithTags, 1, &(jlong){PASSING_TAG}, &classes.count,
                             &classes.items, NULL)))
        expect_classes(jni, classes, fresh);
}

static jint JNICALL count_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                 jint length UNUSED, void *times) {
    *(int *)times += *tag == last_tag;
    return JVMTI_VISIT_OBJECTS;
}

static void sample_heap(JNIEnv *jni) {
    const jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = count_object};
    int times = 0;
    if (expect_success(JVMTI(SetTag, fresh_class(jni), ++last_tag)) &&
        expect_success(
            JVMTI(IterateThroughHeap, JVMTI_HEAP_FILTER_UNTAGGED, NULL, &callbacks, &times)))
        expect(times == 1, "a loaded class is reported %d times", times);
}

// As a profiler does, this keeps ids from stack traces and looks them up later, when their class
// may have gone. The written class's only frame is its initializer's, the caller of `nap`.
static void sample_stored_ids(JNIEnv *jni) {
    static jmethodID stored[STORED_IDS];
    static int count;
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint depth = 0;
    if (!expect_success(JVMTI(GetStackTrace, loader_thread, 0, MAX_FRAMES, frames, &depth))) return;
    for (jint i = 0; i < depth; i++) {
        jmethodID method = frames[i].method;
        bool is_new = count == 0 || stored[(count - 1) % STORED_IDS] != method;
        if (is_new && strcmp(qualified_method_name(jni, method).s, "lab/Passing.<clinit>") == 0)
            stored[count++ % STORED_IDS] = method;
    }
    for (int i = 0; i < STORED_IDS && stored[i]; i++) {
        Text name = qualified_method_name(jni, stored[i]);
        expect(strcmp(name.s, "lab/Passing.<clinit>") == 0 ||
                   strcmp(name.s, "<INVALID_METHODID>") == 0,
               "a stored id gives %s", name.s);
    }
}

// Three functions can give a reference to a class that nothing else reaches, and so "revive" it. A
// collector that marks beside the program may have passed the class over by then, and must be told.
// So these samplers make their call as a collection begins, and use its result after the end.

// One for each of the last few collections, since a class may outlast the first that could unload
// it.
static jmethodID dropped_methods[3];

static const char LOST_CLASS[] = "a class has gone though the agent had a reference to it";

static jint count_laps(JNIEnv *jni) {
    return JNI(GetStaticIntField, fixture, laps_field);
}

// Meanwhile it takes a method id of a class that will be dropped by then, and tags the class.
static jint await_collection(JNIEnv *jni) {
    jint laps = count_laps(jni);
    jmethodID *dropped = &dropped_methods[laps % COUNT_OF(dropped_methods)];
    *dropped = NULL;
    for (int polls = 0; wait_pause(polls); polls++) {
        if (count_laps(jni) != laps || JNI(GetStaticBooleanField, fixture, collecting_field)) break;
        jclass fresh = fresh_class(jni);
        if (!*dropped && status_of(fresh) & STATUS(PREPARED)) {
            *dropped = find_method(fresh, "label");
            if (HAS(.can_tag_objects = 1)) expect_success(JVMTI(SetTag, fresh, PASSING_TAG));
        }
        JNI(DeleteLocalRef, fresh);
    }
    wait_pause(0);
    return laps;
}

static void expect_to_outlast(JNIEnv *jni, jint laps, References classes) {
    WAIT_UNTIL(count_laps(jni) != laps);
    for (jint i = 0; i < classes.count; i++) {
        char *signature = NULL;
        jvmtiError error = JVMTI(GetClassSignature, classes.items[i], &signature, NULL);
        expect(!error && signature && (signature[0] == 'L' || signature[0] == '['), "%s",
               LOST_CLASS);
        deallocate(signature);
    }
}

static void revive_by_list(JNIEnv *jni) {
    jint laps = await_collection(jni);
    References classes = {0};
    if (!expect_success(JVMTI(GetLoadedClasses, &classes.count, &classes.items))) return;
    expect_to_outlast(jni, laps, classes);
    release(jni, classes);
}

static void revive_by_tag(JNIEnv *jni) {
    jint laps = await_collection(jni);
    References classes = {0};
    if (!expect_success(JVMTI(GetObjectsWithTags, 1, &(jlong){PASSING_TAG}, &classes.count,
                              &classes.items, NULL)))
        return;
    expect_to_outlast(jni, laps, classes);
    release(jni, classes);
}

static void revive_by_id(JNIEnv *jni) {
    jint laps = await_collection(jni);
    jclass classes[COUNT_OF(dropped_methods)];
    jmethodID methods[COUNT_OF(dropped_methods)];
    jint count = 0;
    for (int i = 0; i < COUNT_OF(dropped_methods); i++) {
        if (!(methods[count] = dropped_methods[i])) continue;
        jvmtiError error = JVMTI(GetMethodDeclaringClass, methods[count], &classes[count]);
        if (error != JVMTI_ERROR_INVALID_METHODID && expect_success(error)) count++;
    }
    expect_to_outlast(jni, laps, (References){count, classes});
    for (jint i = 0; i < count; i++)
        expect(strcmp(method_name(methods[i]).s, "label") == 0, "%s", LOST_CLASS);
}

// A collector may find a class dead, and clear the weak references to it, well before it frees the
// class. The ids of its methods must not lead to it in between.
static struct {
    jweak weak;
    jmethodID method;
} watched[STORED_IDS];

static void watch_fresh_class(JNIEnv *jni) {
    static int newest;
    jclass fresh = fresh_class(jni);
    if (!JNI(IsSameObject, fresh, watched[newest].weak) && status_of(fresh) & STATUS(PREPARED)) {
        newest = (newest + 1) % STORED_IDS;
        if (watched[newest].weak) JNI(DeleteWeakGlobalRef, watched[newest].weak);
        watched[newest].weak = JNI(NewWeakGlobalRef, fresh);
        watched[newest].method = find_method(fresh, "label");
    }
    JNI(DeleteLocalRef, fresh);
}

static void sample_dead_ids(JNIEnv *jni) {
    watch_fresh_class(jni);
    for (int i = 0; i < STORED_IDS; i++) {
        if (!watched[i].weak || !JNI(IsSameObject, watched[i].weak, NULL)) continue;
        jint modifiers = 0;
        jvmtiError error = JVMTI(GetMethodModifiers, watched[i].method, &modifiers);
        expect(error == JVMTI_ERROR_INVALID_METHODID, "%s for a method of a class that has gone",
               error_name(error).s);
    }
}

static void check_dead_ids(JNIEnv *jni) {
    check_samples(jni, "GetMethodModifiers", (Pace){fixture, .rounds = 12, .burst = 5},
                  sample_dead_ids);
    for (int i = 0; i < STORED_IDS; i++) {
        if (watched[i].weak) JNI(DeleteWeakGlobalRef, watched[i].weak);
        watched[i].weak = NULL;
    }
}

NATIVE(void, MovingClasses_sample, jthread thread, jboolean collects, jboolean only_dead_ids) {
    fixture = klass;
    loader_thread = thread;
    fresh_field = JNI(GetStaticFieldID, klass, "fresh", "Ljava/lang/Class;");
    if (no_exception(jni)) collecting_field = JNI(GetStaticFieldID, klass, "collecting", "Z");
    if (no_exception(jni)) laps_field = JNI(GetStaticFieldID, klass, "laps", "I");
    if (!no_exception(jni)) return;
    if (only_dead_ids) {
        check_dead_ids(jni);
        return;
    }
    Pace slow = {klass, .rounds = collects ? 3 : 12, .burst = 1};
    Pace quick = {klass, .rounds = collects ? 3 : 40, .burst = 20};
    check_samples(jni, "GetLoadedClasses", slow, sample_loaded);
    check_samples(jni, "GetClassLoaderClasses", quick, sample_loader);
    if (has_version("GetAllModules", 9)) check_samples(jni, "GetAllModules", slow, sample_modules);
    if (HOLDS("GetObjectsWithTags", .can_tag_objects = 1))
        check_samples(jni, "GetObjectsWithTags", slow, sample_tags);
    if (HOLDS("IterateThroughHeap", .can_tag_objects = 1))
        check_samples(jni, "IterateThroughHeap", (Pace){klass, .rounds = 3, .burst = 1},
                      sample_heap);
    if (collects) {
        Pace by_id = {klass, .rounds = 6, .burst = 1};
        check_samples(jni, "GetMethodDeclaringClass", by_id, sample_stored_ids);
        check_samples(jni, "revived/GetLoadedClasses", slow, revive_by_list);
        check_samples(jni, "revived/GetMethodDeclaringClass", by_id, revive_by_id);
        if (HOLDS("revived/GetObjectsWithTags", .can_tag_objects = 1))
            check_samples(jni, "revived/GetObjectsWithTags", slow, revive_by_tag);
        return;
    }
    check_samples(jni, "GetClassStatus", quick, sample_status);
    check_samples(jni, "GetClassMethods", quick, sample_methods);
    check_samples(jni, "GetClassFields", quick, sample_fields);
    check_samples(jni, "GetImplementedInterfaces", quick, sample_interfaces);
}

ON_LOAD {
    WANT(.can_tag_objects = 1);
}
