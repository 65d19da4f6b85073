// Faults in heap walks.
#include "faults/fault.h"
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

// Corrupts what is said about a root in a frame of this virtual thread.
typedef void Distortion(const Thread *thread, jvmtiHeapReferenceKind kind,
                        jvmtiHeapReferenceInfo *info);

// The other callbacks need the agent's user data, so this goes beside it. A walk stops the world,
// so the list of threads stands still.
static _Thread_local jvmtiHeapReferenceCallback agent_callback;
static Distortion *distortions[FAULT_COUNT];
static int distortion_count;
static Bodies undistorted;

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
        FOR_EACH_THREAD(thread, &virtual_threads) {
            for (int i = 0; i < distortion_count && thread_id(thread) == id; i++)
                distortions[i](thread, kind, &distorted);
        }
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

static void forget_jni_owner(const Thread *thread UNUSED, jvmtiHeapReferenceKind kind,
                             jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL)
        info->jni_local.thread_id = info->jni_local.thread_tag = 0;
}

INSTALL(jni_local_id_zero) {
    add_distortion(forget_jni_owner);
}

static void count_yield_frames(const Thread *thread, jvmtiHeapReferenceKind kind,
                               jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL && is_unmounted(thread) &&
        thread->wait.activity != ACTIVITY_WAITING && !wait_is_for_entry(&thread->wait))
        info->stack_local.depth += HIDDEN_FRAMES;
}

INSTALL(root_depth_counts_hidden) {
    add_distortion(count_yield_frames);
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
