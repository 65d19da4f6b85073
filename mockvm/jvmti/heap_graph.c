#include "jvmti/heap_graph.h"

#include "jvmti/tags.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "threads/monitor.h"
#include "threads/suspension.h"

Sighting sight(const Walk *walk, Object *object) {
    if (!object) return (Sighting){0};
    jlong tag = tag_of(walk->env, object);
    return (Sighting){.object = object,
                      .class_tag = tag_of(walk->env, object->class->mirror),
                      .size = object_size(object),
                      .tag = tag,
                      .old_tag = tag,
                      .length = object->class->component ? object->length : -1};
}

void keep_new_tag(const Walk *walk, const Sighting *seen) {
    if (seen->tag != seen->old_tag) tag_set(walk->env, seen->object, seen->tag);
}

static jint count_interface_fields(const Class *class) {
    jint count = 0;
    FOR_EACH(Class, interface, &class->all_interfaces) count += interface->fields.count;
    return count;
}

void walk_fields(Walk *walk, Object *object, FieldVisitor *visit) {
    const Class *mirrored = class_of_mirror(object), *class = mirrored ? mirrored : object->class;
    jint index = 0;
    for (uint32_t depth = 0; depth <= class->depth; depth++) {
        // The fields of interfaces are numbered before those of classes.
        jint first =
            count_interface_fields(walk->indexes_by_declarer ? class->ancestors[depth] : class);
        FOR_EACH(Field, field, &class->ancestors[depth]->fields) {
            bool is_static = field->access & ACC_STATIC;
            bool belongs = mirrored ? is_static && field->class == mirrored : !is_static;
            if (belongs && !walk->aborted) visit(walk, object, field, first + index);
            index++;
        }
    }
}

// No collection can run during a walk, so it borrows the collector's mark.
static void enqueue(Walk *walk, Object *object) {
    if (object->marked) return;
    object->marked = true;
    vector_push(&walk->visited, object);
}

static void follow(Walk *walk, jvmtiHeapReferenceKind kind, jvmtiHeapReferenceInfo *info,
                   Object *from, Object *to) {
    if (to && !walk->aborted && walk->reference(walk, &(Reference){kind, info, from, to}))
        enqueue(walk, to);
}

static void follow_indexed(Walk *walk, jvmtiHeapReferenceKind kind, jint index, Object *from,
                           Object *to) {
    follow(walk, kind, &(jvmtiHeapReferenceInfo){.field.index = index}, from, to);
}

static void follow_field(Walk *walk, Object *object, const Field *field, jint index) {
    if (field->kind != KIND_REFERENCE) return;
    jvmtiHeapReferenceKind kind =
        field->access & ACC_STATIC ? JVMTI_HEAP_REFERENCE_STATIC_FIELD : JVMTI_HEAP_REFERENCE_FIELD;
    follow_indexed(walk, kind, index, object, field_value(field, object)->ref);
}

static void follow_class(Walk *walk, const Class *class) {
    Object *mirror = class->mirror;
    if (class->depth > 1)
        follow(walk, JVMTI_HEAP_REFERENCE_SUPERCLASS, NULL, mirror, class->super->mirror);
    follow(walk, JVMTI_HEAP_REFERENCE_CLASS_LOADER, NULL, mirror, class->loader->object);
    follow(walk, JVMTI_HEAP_REFERENCE_PROTECTION_DOMAIN, NULL, mirror,
           field_value(library.protection_domain, mirror)->ref);
    follow(walk, JVMTI_HEAP_REFERENCE_SIGNERS, NULL, mirror,
           field_value(library.signers, mirror)->ref);
    if (!class->version) return;
    FOR_EACH(Class, interface, &class->interfaces)
    follow(walk, JVMTI_HEAP_REFERENCE_INTERFACE, NULL, mirror, interface->mirror);
    const ClassFile *file = class->version->file;
    for (int i = 1; i < file->constant_count; i++) {
        void *resolved = class->version->resolved[i];
        uint8_t tag = file->constants[i].tag;
        if (!resolved || (tag != CONSTANT_CLASS && tag != CONSTANT_STRING)) continue;
        Object *entry = tag == CONSTANT_CLASS ? ((Class *)resolved)->mirror : resolved;
        follow_indexed(walk, JVMTI_HEAP_REFERENCE_CONSTANT_POOL, i, mirror, entry);
    }
}

static void follow_object(Walk *walk, Object *object) {
    const Class *mirrored = class_of_mirror(object);
    if (mirrored) {
        follow_class(walk, mirrored);
    } else {
        follow(walk, JVMTI_HEAP_REFERENCE_CLASS, NULL, object, object->class->mirror);
    }
    walk_fields(walk, object, follow_field);
    for (int32_t i = 0; object->class->element_type == 'L' && i < object->length; i++) {
        follow_indexed(walk, JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT, i, object, object->fields[i].ref);
    }
}

typedef struct {
    Walk *walk;
    const Thread *thread;
} Owner;

static void follow_jni_local(Object *object, Frame *frame, void *data) {
    const Owner *owner = data;
    const Thread *thread = owner->thread;
    jvmtiHeapReferenceInfo info = {
        .jni_local = {.thread_tag = tag_of(owner->walk->env, thread->object),
                      .thread_id = thread_id(thread),
                      .depth = frame ? context_depth(&thread->context) - frame->depth : 0,
                      .method = frame ? method_id(frame->method) : NULL}};
    follow(owner->walk, JVMTI_HEAP_REFERENCE_JNI_LOCAL, &info, NULL, object);
}

static void follow_frame(Walk *walk, const Thread *thread, const Frame *frame) {
    for (int slot = 0; slot < frame_slot_count(frame); slot++) {
        if (frame_slot_kind(frame, slot) != KIND_REFERENCE) continue;
        if (slot >= frame_local_count(frame)) {
            // An operand is no local variable, and has no slot to name.
            follow(walk, JVMTI_HEAP_REFERENCE_OTHER, NULL, NULL, frame->slots[slot].ref);
            continue;
        }
        jvmtiHeapReferenceInfo info = {
            .stack_local = {.thread_tag = tag_of(walk->env, thread->object),
                            .thread_id = thread_id(thread),
                            .depth = context_depth(&thread->context) - frame->depth,
                            .method = method_id(frame->method),
                            .location = frame->method->code ? (jlocation)frame->pc : -1,
                            .slot = slot}};
        follow(walk, JVMTI_HEAP_REFERENCE_STACK_LOCAL, &info, NULL, frame->slots[slot].ref);
    }
}

static void follow_threads(Walk *walk, const List *threads) {
    FOR_EACH_THREAD(thread, threads) {
        if (walk->skips_unmounted && !thread_task(thread)) continue;
        follow(walk, JVMTI_HEAP_REFERENCE_THREAD, NULL, NULL, thread->object);
        for_each_local(thread, follow_jni_local, &(Owner){walk, thread});
        for (const Frame *frame = thread->context.top; frame; frame = frame->caller)
            follow_frame(walk, thread, frame);
        FOR_EACH(Hold, hold, &thread->holds)
        follow(walk, JVMTI_HEAP_REFERENCE_MONITOR, NULL, NULL, hold->object);
        follow(walk, JVMTI_HEAP_REFERENCE_OTHER, NULL, NULL, thread->context.stop);
    }
}

static void follow_global(Object *object, void *walk) {
    follow(walk, JVMTI_HEAP_REFERENCE_JNI_GLOBAL, NULL, NULL, object);
}

// The specification has no kind of reference from a loader or a frame to a class, so each class
// that the collector would keep is a root.
static void follow_roots(Walk *walk) {
    Vector classes = reachable_classes(); // first, since it uses the mark too
    for_each_global(follow_global, walk);
    FOR_EACH(Class, class, &classes) {
        bool is_system = class->loader == &boot_loader;
        follow(walk, is_system ? JVMTI_HEAP_REFERENCE_SYSTEM_CLASS : JVMTI_HEAP_REFERENCE_OTHER,
               NULL, NULL, class->mirror);
    }
    vector_clear(&classes);
    follow_threads(walk, &platform_threads);
    follow_threads(walk, &virtual_threads);
}

void walk_references(Walk *walk, Object *initial) {
    stop_world(walk->self);
    if (initial) {
        enqueue(walk, initial);
    } else {
        follow_roots(walk);
    }
    FOR_EACH(Object, object, &walk->visited) {
        if (walk->object && !walk->aborted) walk->object(walk, object);
        if (!walk->aborted) follow_object(walk, object);
    }
    FOR_EACH(Object, object, &walk->visited) object->marked = false;
    vector_clear(&walk->visited);
    resume_world();
}

void walk_objects(Walk *walk) {
    stop_world(walk->self);
    for (uint32_t i = 0; i < all_objects.count && !walk->aborted; i++)
        walk->object(walk, all_objects.items[i]);
    resume_world();
}
