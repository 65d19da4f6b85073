// The callbacks of heap walks. A VM may run them on a thread of its own, so the walk's call being
// under way does not tell that code is in one: each needs an activation.
#include "activation.h"
#include "jvmti_functions.h"

// Goes to the VM in place of the agent's user_data.
typedef struct {
    const char *function;
    void *user_data;
    jvmtiHeapCallbacks callbacks;
    jvmtiHeapObjectCallback object_callback;
    jvmtiHeapRootCallback root_callback;
    jvmtiStackReferenceCallback stack_callback;
    jvmtiObjectReferenceCallback reference_callback;
} HeapWalk;

#define CALLBACK(type, name, member, ...)                                                  \
    static type JNICALL name(PARAMETERS_WITHOUT_COMMA(__VA_ARGS__), void *data) {          \
        const HeapWalk *walk = data;                                                       \
        Activation activation;                                                             \
        activation_begin(&activation, (void *)walk->member, NULL, walk->function, NULL);   \
        type result = walk->member(ARGUMENTS_WITHOUT_COMMA(__VA_ARGS__), walk->user_data); \
        activation_end(&activation, NULL);                                                 \
        return result;                                                                     \
    }
#define WITHOUT_FIRST(first, ...) __VA_ARGS__
#define WITHOUT_COMMA(...) WITHOUT_FIRST(__VA_ARGS__)
#define PARAMETERS_WITHOUT_COMMA(...) WITHOUT_COMMA(PARAMETERS(__VA_ARGS__))
#define ARGUMENTS_WITHOUT_COMMA(...) WITHOUT_COMMA(ARGUMENTS(__VA_ARGS__))
#define AN_OBJECT ARG(jlong, class_tag, ), ARG(jlong, size, ), ARG(jlong *, tag, )

// clang-format off
CALLBACK(jint, on_iteration, callbacks.heap_iteration_callback, AN_OBJECT, ARG(jint, length, ))
CALLBACK(jint, on_reference, callbacks.heap_reference_callback, ARG(jvmtiHeapReferenceKind, kind, ),
         ARG(const jvmtiHeapReferenceInfo *, info, ), ARG(jlong, class_tag, ), ARG(jlong, from_class_tag, ),
         ARG(jlong, size, ), ARG(jlong *, tag, ), ARG(jlong *, from_tag, ), ARG(jint, length, ))
CALLBACK(jint, on_field, callbacks.primitive_field_callback, ARG(jvmtiHeapReferenceKind, kind, ),
         ARG(const jvmtiHeapReferenceInfo *, info, ), ARG(jlong, class_tag, ), ARG(jlong *, tag, ),
         ARG(jvalue, value, ), ARG(jvmtiPrimitiveType, type, ))
CALLBACK(jint, on_array, callbacks.array_primitive_value_callback, AN_OBJECT, ARG(jint, length, ),
         ARG(jvmtiPrimitiveType, type, ), ARG(const void *, elements, ))
CALLBACK(jint, on_string, callbacks.string_primitive_value_callback, AN_OBJECT,
         ARG(const jchar *, characters, ), ARG(jint, length, ))
CALLBACK(jvmtiIterationControl, on_old_object, object_callback, AN_OBJECT)
CALLBACK(jvmtiIterationControl, on_old_root, root_callback, ARG(jvmtiHeapRootKind, kind, ), AN_OBJECT)
CALLBACK(jvmtiIterationControl, on_old_stack, stack_callback, ARG(jvmtiHeapRootKind, kind, ), AN_OBJECT,
         ARG(jlong, thread_tag, ), ARG(jint, depth, ), ARG(jmethodID, method, ), ARG(jint, slot, ))
CALLBACK(jvmtiIterationControl, on_old_reference, reference_callback,
         ARG(jvmtiObjectReferenceKind, kind, ), AN_OBJECT, ARG(jlong, from_tag, ), ARG(jint, index, ))
// clang-format on

#define WALK(...)                                 \
    (HeapWalk) {                                  \
        call->function, (void *)data, __VA_ARGS__ \
    }
#define IF_SET(theirs, ours) ((theirs) ? (ours) : NULL)

static jvmtiHeapCallbacks in_place_of(const jvmtiHeapCallbacks *theirs) {
    jvmtiHeapCallbacks ours = *theirs;
    ours.heap_iteration_callback = IF_SET(theirs->heap_iteration_callback, on_iteration);
    ours.heap_reference_callback = IF_SET(theirs->heap_reference_callback, on_reference);
    ours.primitive_field_callback = IF_SET(theirs->primitive_field_callback, on_field);
    ours.array_primitive_value_callback = IF_SET(theirs->array_primitive_value_callback, on_array);
    ours.string_primitive_value_callback =
        IF_SET(theirs->string_primitive_value_callback, on_string);
    return ours;
}

SPECIAL(FollowReferences, jint filter, jclass class, jobject start,
        const jvmtiHeapCallbacks *callbacks, const void *data) {
    if (!callbacks) return REAL(FollowReferences, filter, class, start, NULL, data);
    jvmtiHeapCallbacks ours = in_place_of(callbacks);
    return REAL(FollowReferences, filter, class, start, &ours, &WALK(.callbacks = *callbacks));
}

SPECIAL(IterateThroughHeap, jint filter, jclass class, const jvmtiHeapCallbacks *callbacks,
        const void *data) {
    if (!callbacks) return REAL(IterateThroughHeap, filter, class, NULL, data);
    jvmtiHeapCallbacks ours = in_place_of(callbacks);
    return REAL(IterateThroughHeap, filter, class, &ours, &WALK(.callbacks = *callbacks));
}

SPECIAL(IterateOverObjectsReachableFromObject, jobject start, jvmtiObjectReferenceCallback callback,
        const void *data) {
    return REAL(IterateOverObjectsReachableFromObject, start, IF_SET(callback, on_old_reference),
                &WALK(.reference_callback = callback));
}

SPECIAL(IterateOverReachableObjects, jvmtiHeapRootCallback root, jvmtiStackReferenceCallback stack,
        jvmtiObjectReferenceCallback reference, const void *data) {
    HeapWalk walk =
        WALK(.root_callback = root, .stack_callback = stack, .reference_callback = reference);
    return REAL(IterateOverReachableObjects, IF_SET(root, on_old_root), IF_SET(stack, on_old_stack),
                IF_SET(reference, on_old_reference), &walk);
}

SPECIAL(IterateOverHeap, jvmtiHeapObjectFilter filter, jvmtiHeapObjectCallback callback,
        const void *data) {
    return REAL(IterateOverHeap, filter, IF_SET(callback, on_old_object),
                &WALK(.object_callback = callback));
}

SPECIAL(IterateOverInstancesOfClass, jclass class, jvmtiHeapObjectFilter filter,
        jvmtiHeapObjectCallback callback, const void *data) {
    return REAL(IterateOverInstancesOfClass, class, filter, IF_SET(callback, on_old_object),
                &WALK(.object_callback = callback));
}

void enter_heap_specials(void) {
    ENTER_SPECIAL(FollowReferences);
    ENTER_SPECIAL(IterateThroughHeap);
    ENTER_SPECIAL(IterateOverObjectsReachableFromObject);
    ENTER_SPECIAL(IterateOverReachableObjects);
    ENTER_SPECIAL(IterateOverHeap);
    ENTER_SPECIAL(IterateOverInstancesOfClass);
}
