// Walks the whole heap, and holds every report to the types that its kind implies. Each class is
// tagged with its place in a table of facts. One that is loaded later has no tag, and a report is
// not judged by what it says of that class.
#include <stdlib.h>

#include "support/gate.h"
#include "support/references.h"

#define KIND(name) JVMTI_HEAP_REFERENCE_##name

typedef struct {
    char element; // the second character of an array's signature, or 0
    bool is_interface, is_loader, is_thread, is_string, is_class;
    jlong super;
} Facts;

// Each is one check, which says how its reports have fared.
// clang-format off
#define ASPECTS(X)                                                                               \
    X(size) X(length) X(class_of_class) X(referrer) X(info) X(CLASS) X(SUPERCLASS) X(INTERFACE)  \
    X(CLASS_LOADER) X(ARRAY_ELEMENT) X(FIELD) X(STATIC_FIELD) X(THREAD) X(SYSTEM_CLASS)          \
    X(primitive_array) X(array_class) X(primitive_field) X(string)
// clang-format on
#define AS_CONSTANT(name) OF_##name,
enum { ASPECTS(AS_CONSTANT) ASPECT_COUNT };

static struct {
    bool was_reported, was_wrong;
} tallies[ASPECT_COUNT];
static Facts *classes;
static jint class_count;

static const Facts *facts_of(jlong tag) {
    return tag > 0 && tag <= class_count ? &classes[tag - 1] : NULL;
}

static void tally(int aspect, bool is_right) {
    tallies[aspect].was_reported = true;
    tallies[aspect].was_wrong |= !is_right;
}

static void judge_object(jlong class_tag, jlong size, jlong tag, jint length) {
    const Facts *type = facts_of(class_tag);
    tally(OF_size, size > 0);
    if (type) tally(OF_length, type->element ? length >= 0 : length == -1);
    if (facts_of(tag)) tally(OF_class_of_class, type && type->is_class);
}

static bool has_info(jvmtiHeapReferenceKind kind) {
    return kind == KIND(FIELD) || kind == KIND(STATIC_FIELD) || kind == KIND(ARRAY_ELEMENT) ||
           kind == KIND(CONSTANT_POOL) || kind == KIND(STACK_LOCAL) || kind == KIND(JNI_LOCAL);
}

// `type` and `from_type` are the classes of the two objects; `self` and `from` are set for an
// object that is itself a class.
static void judge_relation(jvmtiHeapReferenceKind kind, const Facts *type, const Facts *self,
                           const Facts *from_type, const Facts *from) {
    if (kind == KIND(CLASS) && from_type) tally(OF_CLASS, self == from_type);
    if (kind == KIND(SUPERCLASS) && from)
        tally(OF_SUPERCLASS, self && self == facts_of(from->super));
    if (kind == KIND(INTERFACE) && from) tally(OF_INTERFACE, self && self->is_interface);
    if (kind == KIND(CLASS_LOADER) && from && type) tally(OF_CLASS_LOADER, type->is_loader);
    if (kind == KIND(ARRAY_ELEMENT) && from_type)
        tally(OF_ARRAY_ELEMENT, from_type->element == 'L' || from_type->element == '[');
    if (kind == KIND(FIELD) && from_type) tally(OF_FIELD, !from_type->element);
    if (kind == KIND(STATIC_FIELD) && from_type) tally(OF_STATIC_FIELD, from_type->is_class);
    if (kind == KIND(THREAD) && type) tally(OF_THREAD, type->is_thread);
    if (kind == KIND(SYSTEM_CLASS) && type) tally(OF_SYSTEM_CLASS, type->is_class);
}

static jint JNICALL on_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                                 jlong class_tag, jlong from_class_tag, jlong size, jlong *tag,
                                 jlong *from_tag, jint length, void *data UNUSED) {
    judge_object(class_tag, size, *tag, length);
    bool is_root = kind >= KIND(JNI_GLOBAL);
    tally(OF_referrer, is_root ? !from_tag && !from_class_tag : from_tag != NULL);
    tally(OF_info, has_info(kind) == (info != NULL));
    judge_relation(kind, facts_of(class_tag), facts_of(*tag), facts_of(from_class_tag),
                   from_tag ? facts_of(*from_tag) : NULL);
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_object(jlong class_tag, jlong size, jlong *tag, jint length,
                              void *data UNUSED) {
    judge_object(class_tag, size, *tag, length);
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_field(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                             jlong class_tag, jlong *tag UNUSED, jvalue value UNUSED,
                             jvmtiPrimitiveType type UNUSED, void *data UNUSED) {
    const Facts *holder = facts_of(class_tag);
    if (holder)
        tally(OF_primitive_field,
              info && (kind == KIND(FIELD) ? !holder->element
                                           : kind == KIND(STATIC_FIELD) && holder->is_class));
    return JVMTI_VISIT_OBJECTS;
}

// The constant of a primitive type is the character of its signature.
static jint JNICALL on_array(jlong class_tag, jlong size, jlong *tag UNUSED, jint length,
                             jvmtiPrimitiveType type, const void *elements, void *data UNUSED) {
    const Facts *array = facts_of(class_tag);
    if (!array) return JVMTI_VISIT_OBJECTS;
    bool is_primitive = array->element && array->element != 'L' && array->element != '[';
    tally(OF_array_class, is_primitive);
    if (is_primitive)
        tally(OF_primitive_array,
              array->element == (char)type && size > 0 && length >= 0 && (elements || !length));
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_string(jlong class_tag, jlong size, jlong *tag UNUSED,
                              const jchar *characters, jint length, void *data UNUSED) {
    const Facts *type = facts_of(class_tag);
    tally(OF_string, type && type->is_string && size > 0 && length >= 0 && (characters || !length));
    return JVMTI_VISIT_OBJECTS;
}

static void learn_facts(JNIEnv *jni, References loaded) {
    static const char *const names[] = {"java/lang/ClassLoader", "java/lang/Thread",
                                        "java/lang/String", "java/lang/Class"};
    jclass known[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        known[i] = JNI(FindClass, names[i]);
        if (!no_exception(jni)) return;
    }
    for (jint i = 0; i < loaded.count; i++) {
        jclass type = loaded.items[i], super = JNI(GetSuperclass, type);
        jboolean is_interface = false;
        Text name = class_name(type);
        REQUIRE(JVMTI(IsInterface, type, &is_interface));
        classes[i] = (Facts){name.s[0] == '[' ? name.s[1] : '\0',
                             is_interface,
                             JNI(IsAssignableFrom, type, known[0]),
                             JNI(IsAssignableFrom, type, known[1]),
                             JNI(IsSameObject, type, known[2]),
                             JNI(IsSameObject, type, known[3]),
                             0};
        if (super) REQUIRE(JVMTI(GetTag, super, &classes[i].super));
        JNI(DeleteLocalRef, super);
    }
}

// The aspects from `first` to `last`, as checks below the walk's.
static void report(const char *walk, int first, int last) {
#define AS_NAME(name) #name,
    static const char *const names[] = {ASPECTS(AS_NAME)};
    for (int i = first; i <= last; i++) {
        const char *outcome = tallies[i].was_wrong ? "some are wrong" : "all are right";
        OBSERVE(ID("%s/%s", walk, names[i]), "%s", tallies[i].was_reported ? outcome : "none");
        tallies[i].was_reported = tallies[i].was_wrong = false;
    }
}

NATIVE(void, WholeHeap_walk, jobjectArray kept UNUSED) {
    References loaded = {0};
    if (!REQUIRE(JVMTI(GetLoadedClasses, &loaded.count, &loaded.items))) return;
    classes = calloc((size_t)loaded.count, sizeof *classes);
    class_count = classes ? loaded.count : 0;
    for (jint i = 0; i < class_count; i++)
        REQUIRE(JVMTI(SetTag, loaded.items[i], i + 1));
    learn_facts(jni, (References){class_count, loaded.items});
    const jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = on_object,
                                          .heap_reference_callback = on_reference,
                                          .primitive_field_callback = on_field,
                                          .array_primitive_value_callback = on_array,
                                          .string_primitive_value_callback = on_string};
    if (CHECK_ERROR("FollowReferences", JVMTI(FollowReferences, 0, NULL, NULL, &callbacks, NULL)))
        report("FollowReferences", OF_size, OF_string);
    if (CHECK_ERROR("IterateThroughHeap", JVMTI(IterateThroughHeap, 0, NULL, &callbacks, NULL))) {
        report("IterateThroughHeap", OF_size, OF_class_of_class);
        report("IterateThroughHeap", OF_primitive_array, OF_string);
    }
    release(jni, loaded);
    free(classes);
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
}
