// The Heap group, but for tags.
#include "runtime/heap.h"

#include "jvmti/functions.h"
#include "jvmti/heap_graph.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "threads/fault_points.h"

typedef struct {
    Walk walk; // first
    jint filter;
    Class *class;
    const jvmtiHeapCallbacks *callbacks;
} Search;

static bool is_reported(const Search *search, const Sighting *seen) {
    jint traits =
        (seen->tag ? JVMTI_HEAP_FILTER_TAGGED : JVMTI_HEAP_FILTER_UNTAGGED) |
        (seen->class_tag ? JVMTI_HEAP_FILTER_CLASS_TAGGED : JVMTI_HEAP_FILTER_CLASS_UNTAGGED);
    bool is_of_class = !search->class || seen->object->class == search->class;
    return !search->walk.aborted && !(search->filter & traits) && is_of_class;
}

// Calls the callback if there is one and `seen` passes the filters.
#define REPORT(walk, seen, flags, name, ...)                                                      \
    do {                                                                                          \
        const Search *search = (const Search *)(walk);                                            \
        if (!search->callbacks->name || !is_reported(search, &(seen))) break;                     \
        CALL_BACK(walk, &(seen), flags, search->callbacks->name(__VA_ARGS__, (walk)->user_data)); \
        (walk)->aborted = (flags) & JVMTI_VISIT_ABORT;                                            \
    } while (0)

static void report_primitive_field(Walk *walk, Object *object, const Field *field, jint index) {
    if (field->kind == KIND_REFERENCE) return;
    Sighting seen = sight(walk, object);
    jvmtiHeapReferenceInfo info = {.field.index = index};
    jvalue value = to_jvalue(walk->self, *field_value(field, object), field->type);
    jint flags;
    REPORT(walk, seen, flags, primitive_field_callback,
           field->access & ACC_STATIC ? JVMTI_HEAP_REFERENCE_STATIC_FIELD
                                      : JVMTI_HEAP_REFERENCE_FIELD,
           &info, seen.class_tag, &seen.tag, value, (jvmtiPrimitiveType)field->type);
}

static void report_primitives(Walk *walk, Object *object) {
    const jvmtiHeapCallbacks *callbacks = ((const Search *)walk)->callbacks;
    if (callbacks->primitive_field_callback) walk_fields(walk, object, report_primitive_field);
    Sighting seen = sight(walk, object);
    char element_type = object->class->element_type;
    jint flags;
    if (object->class == library.string) {
        if (callbacks->string_primitive_value_callback && is_reported((const Search *)walk, &seen))
            fault_points.reads_string(object);
        const Object *chars =
            field_value(library.string_value, object)->ref ? string_chars(object) : NULL;
        if (!chars) return;
        REPORT(walk, seen, flags, string_primitive_value_callback, seen.class_tag, seen.size,
               &seen.tag, ELEMENTS(const jchar, chars), chars->length);
    } else if (element_type && element_type != 'L') {
        REPORT(walk, seen, flags, array_primitive_value_callback, seen.class_tag, seen.size,
               &seen.tag, seen.length, (jvmtiPrimitiveType)element_type, object->fields);
    }
}

static bool report_reference(Walk *walk, const Reference *reference) {
    Sighting to = sight(walk, reference->referree), from = sight(walk, reference->referrer);
    jlong *from_tag = !from.object ? NULL : from.object == to.object ? &to.tag : &from.tag;
    jint flags = JVMTI_VISIT_OBJECTS;
    REPORT(walk, to, flags, heap_reference_callback, reference->kind, reference->info, to.class_tag,
           from.class_tag, to.size, &to.tag, from_tag, to.length);
    keep_new_tag(walk, &from);
    return flags & JVMTI_VISIT_OBJECTS;
}

static void report_object(Walk *walk, Object *object) {
    Sighting seen = sight(walk, object);
    jint flags;
    REPORT(walk, seen, flags, heap_iteration_callback, seen.class_tag, seen.size, &seen.tag,
           seen.length);
    report_primitives(walk, object);
}

jvmtiError jvmti_FollowReferences(Env *env, jint heap_filter, jclass klass, jobject initial_object,
                                  const jvmtiHeapCallbacks *callbacks, const void *user_data) {
    Search search = {{env, thread_current(), (void *)user_data, .reference = report_reference,
                      .object = report_primitives},
                     .filter = heap_filter,
                     .callbacks = callbacks};
    Object *initial = NULL;
    if (klass) TRY(get_class(klass, &search.class));
    if (initial_object) TRY(get_object(initial_object, &initial));
    walk_references(&search.walk, initial);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IterateThroughHeap(Env *env, jint heap_filter, jclass klass,
                                    const jvmtiHeapCallbacks *callbacks, const void *user_data) {
    Search search = {{env, thread_current(), (void *)user_data, .object = report_object},
                     .filter = heap_filter,
                     .callbacks = callbacks};
    if (klass) TRY(get_class(klass, &search.class));
    walk_objects(&search.walk);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_ForceGarbageCollection(Env *env UNUSED) {
    collect_garbage(&thread_current()->context);
    return JVMTI_ERROR_NONE;
}
