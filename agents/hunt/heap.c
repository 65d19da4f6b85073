// The callbacks of heap walks. They visit everything, and tag a few objects that have no tag.
#include "hunt/helpers.h"

const jlong walk_tag = 1;

static void tag_some(jlong *tag) {
    if (!*tag && below(64) == 0) *tag = walk_tag;
}

static jint JNICALL on_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              jint length UNUSED, void *data UNUSED) {
    tag_some(tag);
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_reference(jvmtiHeapReferenceKind kind UNUSED,
                                 const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                                 jlong referrer_class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                 jlong *referrer_tag UNUSED, jint length UNUSED,
                                 void *data UNUSED) {
    tag_some(tag);
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_primitive(jvmtiHeapReferenceKind kind UNUSED,
                                 const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                                 jlong *tag UNUSED, jvalue value UNUSED,
                                 jvmtiPrimitiveType type UNUSED, void *data UNUSED) {
    return 0;
}

const jvmtiHeapCallbacks heap_callbacks = {
    .heap_iteration_callback = on_object,
    .heap_reference_callback = on_reference,
    .primitive_field_callback = on_primitive,
};

jvmtiIterationControl JNICALL on_old_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                            void *data UNUSED) {
    tag_some(tag);
    return JVMTI_ITERATION_CONTINUE;
}

jvmtiIterationControl JNICALL on_old_root(jvmtiHeapRootKind kind UNUSED, jlong class_tag,
                                          jlong size, jlong *tag, void *data) {
    return on_old_object(class_tag, size, tag, data);
}

jvmtiIterationControl JNICALL on_old_stack_root(jvmtiHeapRootKind kind UNUSED, jlong class_tag,
                                                jlong size, jlong *tag, jlong thread_tag UNUSED,
                                                jint depth UNUSED, jmethodID method UNUSED,
                                                jint slot UNUSED, void *data) {
    return on_old_object(class_tag, size, tag, data);
}

jvmtiIterationControl JNICALL on_old_reference(jvmtiObjectReferenceKind kind UNUSED,
                                               jlong class_tag, jlong size, jlong *tag,
                                               jlong referrer_tag UNUSED, jint index UNUSED,
                                               void *data) {
    return on_old_object(class_tag, size, tag, data);
}
