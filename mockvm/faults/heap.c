// Faults in heap walks.
#include "faults/fault.h"
#include "jvmti/tags.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "threads/wait.h"

static jvmtiError ask_continuations_for_owner(Env *env, jint filter, jclass klass, jobject initial,
                                              const jvmtiHeapCallbacks *callbacks,
                                              const void *data) {
    FOR_EACH_THREAD(thread, &virtual_threads) {
        if (!initial && is_unmounted(thread) && thread->context.top)
            fault_crash("FollowReferences asks for the thread of a stack that has none");
    }
    return BELOW(ownerless_stack_crash)
        .FollowReferences(env, filter, klass, initial, callbacks, data);
}

INSTALL(ownerless_stack_crash) {
    jvmti_bodies.FollowReferences = ask_continuations_for_owner;
}

// Corrupts what is said about a root in a frame of this thread.
typedef void Distortion(const Thread *thread, jvmtiHeapReferenceKind kind,
                        jvmtiHeapReferenceInfo *info);

// The other callbacks need the agent's user data, so this goes beside it. A walk stops the world,
// so the list of threads stands still.
static _Thread_local jvmtiHeapReferenceCallback agent_callback;
static Distortion *distortions[FAULT_COUNT];
static int distortion_count;
static Bodies undistorted;

static void distort(const List *threads, jlong id, jvmtiHeapReferenceKind kind,
                    jvmtiHeapReferenceInfo *info) {
    FOR_EACH_THREAD(thread, threads) {
        for (int i = 0; i < distortion_count && thread_id(thread) == id; i++)
            distortions[i](thread, kind, info);
    }
}

static jint JNICALL report_distorted(jvmtiHeapReferenceKind kind,
                                     const jvmtiHeapReferenceInfo *info, jlong class_tag,
                                     jlong referrer_class_tag, jlong size, jlong *tag,
                                     jlong *referrer_tag, jint length, void *data) {
    jvmtiHeapReferenceInfo distorted;
    bool is_stack_local = kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL;
    if (is_stack_local || kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL) {
        jlong id = is_stack_local ? info->stack_local.thread_id : info->jni_local.thread_id;
        distorted = *info;
        info = &distorted;
        distort(&platform_threads, id, kind, &distorted);
        distort(&virtual_threads, id, kind, &distorted);
    }
    return agent_callback(kind, info, class_tag, referrer_class_tag, size, tag, referrer_tag,
                          length, data);
}

static jvmtiError follow_distorted(Env *env, jint filter, jclass klass, jobject initial,
                                   const jvmtiHeapCallbacks *callbacks, const void *data) {
    jvmtiHeapCallbacks wrapped = *callbacks;
    agent_callback = callbacks->heap_reference_callback;
    if (agent_callback) wrapped.heap_reference_callback = report_distorted;
    return undistorted.FollowReferences(env, filter, klass, initial, &wrapped, data);
}

static void add_distortion(Distortion *distortion) {
    distortions[distortion_count++] = distortion;
    if (distortion_count > 1) return;
    undistorted = jvmti_bodies;
    jvmti_bodies.FollowReferences = follow_distorted;
}

static void forget_stack_owner(const Thread *thread, jvmtiHeapReferenceKind kind,
                               jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL && is_unmounted(thread))
        info->stack_local.thread_id = info->stack_local.thread_tag = 0;
}

INSTALL(ownerless_stack_id_zero) {
    add_distortion(forget_stack_owner);
}

static void forget_jni_owner(const Thread *thread, jvmtiHeapReferenceKind kind,
                             jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL && thread->is_virtual)
        info->jni_local.thread_id = info->jni_local.thread_tag = 0;
}

INSTALL(jni_local_id_zero) {
    add_distortion(forget_jni_owner);
}

static void deepen_by_yield_frames(const Thread *thread, jvmtiHeapReferenceKind kind,
                                   jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL && is_unmounted(thread) &&
        thread->wait.activity != ACTIVITY_WAITING && !wait_is_for_entry(&thread->wait))
        info->stack_local.depth += HIDDEN_FRAMES;
}

INSTALL(root_depth_counts_hidden) {
    add_distortion(deepen_by_yield_frames);
}

static jvmtiHeapObjectFilter known_filter(jvmtiHeapObjectFilter filter) {
    bool is_known = filter == JVMTI_HEAP_OBJECT_TAGGED || filter == JVMTI_HEAP_OBJECT_UNTAGGED;
    return is_known ? filter : JVMTI_HEAP_OBJECT_EITHER;
}

static jvmtiError iterate_unchecked(Env *env, jvmtiHeapObjectFilter filter,
                                    jvmtiHeapObjectCallback callback, const void *data) {
    return BELOW(heap_filter_unchecked).IterateOverHeap(env, known_filter(filter), callback, data);
}

static jvmtiError iterate_class_unchecked(Env *env, jclass klass, jvmtiHeapObjectFilter filter,
                                          jvmtiHeapObjectCallback callback, const void *data) {
    return BELOW(heap_filter_unchecked)
        .IterateOverInstancesOfClass(env, klass, known_filter(filter), callback, data);
}

INSTALL(heap_filter_unchecked) {
    jvmti_bodies.IterateOverHeap = iterate_unchecked;
    jvmti_bodies.IterateOverInstancesOfClass = iterate_class_unchecked;
}

// The frames that a VM has for itself above that depth: one on top of a halted Java frame, two for
// each call from native code, and those of a yield.
static jint internal_frames(const Thread *thread, jint depth) {
    const Frame *frame = thread->context.top;
    jint count = is_unmounted(thread) ? YIELD_FRAMES : 0;
    if (frame && frame->method->code && thread->wait.activity != ACTIVITY_ENTERING) count++;
    for (; frame && depth > 0; frame = frame->caller, depth--)
        count += frame->called_from_c ? 2 : 0;
    return count;
}

static void deepen_by_internal_frames(const Thread *thread, jvmtiHeapReferenceKind kind,
                                      jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL)
        info->stack_local.depth += internal_frames(thread, info->stack_local.depth);
}

static _Thread_local struct {
    const Env *env;
    jvmtiStackReferenceCallback callback;
} old_walk;

static const Thread *thread_with_frame(const List *threads, jlong tag, jint depth, jmethodID id) {
    FOR_EACH_THREAD(thread, threads) {
        const Frame *frame = context_frame(&thread->context, depth);
        if (frame && method_id(frame->method) == id && tag_of(old_walk.env, thread->object) == tag)
            return thread;
    }
    return NULL;
}

// This walk does not count a native method on top.
static jvmtiIterationControl JNICALL report_old_depth(jvmtiHeapRootKind kind, jlong class_tag,
                                                      jlong size, jlong *tag, jlong thread_tag,
                                                      jint depth, jmethodID method, jint slot,
                                                      void *data) {
    const Thread *thread = thread_with_frame(&platform_threads, thread_tag, depth, method);
    if (!thread) thread = thread_with_frame(&virtual_threads, thread_tag, depth, method);
    if (thread && kind == JVMTI_HEAP_ROOT_STACK_LOCAL)
        depth += internal_frames(thread, depth) - (thread->wait.activity != ACTIVITY_ENTERING);
    return old_walk.callback(kind, class_tag, size, tag, thread_tag, depth, method, slot, data);
}

static jvmtiError iterate_with_old_depths(Env *env, jvmtiHeapRootCallback on_root,
                                          jvmtiStackReferenceCallback on_stack,
                                          jvmtiObjectReferenceCallback on_reference,
                                          const void *data) {
    old_walk.env = env;
    old_walk.callback = on_stack;
    return BELOW(root_depth_counts_internal)
        .IterateOverReachableObjects(env, on_root, on_stack ? report_old_depth : NULL, on_reference,
                                     data);
}

INSTALL(root_depth_counts_internal) {
    add_distortion(deepen_by_internal_frames);
    jvmti_bodies.IterateOverReachableObjects = iterate_with_old_depths;
}

static void read_missing_characters(Object *string) {
    if (!field_value(library.string_value, string)->ref)
        fault_crash("a heap walk asks for the length of a string that has no characters yet");
}

INSTALL(unbuilt_string_crash) {
    fault_points.reads_string = read_missing_characters;
}

static _Thread_local jvmtiStringPrimitiveValueCallback agent_string_callback;

// A VM may keep a string in bytes if each of its characters fits one.
static jint JNICALL widen_with_sign(jlong class_tag, jlong size, jlong *tag, const jchar *value,
                                    jint length, void *data) {
    bool fits_bytes = true;
    for (jint i = 0; i < length; i++)
        fits_bytes &= value[i] <= UINT8_MAX;
    jchar *widened = NEW_ARRAY(jchar, length + 1);
    for (jint i = 0; i < length; i++)
        widened[i] = fits_bytes && value[i] > INT8_MAX ? value[i] | 0xFF00 : value[i];
    jint flags = agent_string_callback(class_tag, size, tag, widened, length, data);
    free(widened);
    return flags;
}

static jvmtiHeapCallbacks with_signed_strings(jvmtiHeapCallbacks callbacks) {
    agent_string_callback = callbacks.string_primitive_value_callback;
    if (agent_string_callback) callbacks.string_primitive_value_callback = widen_with_sign;
    return callbacks;
}

static jvmtiError follow_signed(Env *env, jint filter, jclass klass, jobject initial,
                                const jvmtiHeapCallbacks *callbacks, const void *data) {
    jvmtiHeapCallbacks wrapped = with_signed_strings(*callbacks);
    return BELOW(latin1_sign_extended)
        .FollowReferences(env, filter, klass, initial, &wrapped, data);
}

static jvmtiError iterate_signed(Env *env, jint filter, jclass klass,
                                 const jvmtiHeapCallbacks *callbacks, const void *data) {
    jvmtiHeapCallbacks wrapped = with_signed_strings(*callbacks);
    return BELOW(latin1_sign_extended).IterateThroughHeap(env, filter, klass, &wrapped, data);
}

INSTALL(latin1_sign_extended) {
    jvmti_bodies.FollowReferences = follow_signed;
    jvmti_bodies.IterateThroughHeap = iterate_signed;
}
