// The functions of the Thread and Object groups that inspect Java monitors.
#include "jvmti/functions.h"
#include "runtime/settings.h"
#include "threads/monitor.h"

// From this version, a thread in Object.wait contends only once it is woken, and
// GetObjectMonitorUsage leaves virtual threads out.
enum { REVISED_VERSION = 23 };

// Of Hold: one for each monitor, newest first. The caller clears it. The entry that stands for a
// monitor is the newest that a frame made, or else the newest of JNI's.
static Vector distinct_holds(const Thread *thread) {
    Map chosen = {0}; // by object, for those that were entered more than once
    FOR_EACH(Hold, hold, &thread->holds) {
        if (hold->object->monitor->entries == 1) continue;
        const Hold *older = map_get(&chosen, hold->object);
        if (!older || hold->frame_depth || !older->frame_depth)
            map_put(&chosen, hold->object, hold);
    }
    Vector holds = {0};
    for (uint32_t index = thread->holds.count; index-- > 0;) {
        Hold *hold = thread->holds.items[index];
        const Hold *best = map_get(&chosen, hold->object);
        if (!best || best == hold) vector_push(&holds, hold);
    }
    map_clear(&chosen);
    return holds;
}

jvmtiError jvmti_GetOwnedMonitorInfo(Env *env UNUSED, jthread thread, jint *owned_monitor_count_ptr,
                                     jobject **owned_monitors_ptr) {
    Thread *target = NULL;
    TRY(get_live_thread(thread, &target));
    Vector holds = distinct_holds(target);
    Vector objects = {0};
    FOR_EACH(Hold, hold, &holds) vector_push(&objects, hold->object);
    jvmtiError error = give_references(&objects, owned_monitor_count_ptr, owned_monitors_ptr);
    vector_clear(&objects);
    vector_clear(&holds);
    return error;
}

static jint depth_of_jni_holds(const Context *context) {
    if (!settings.choices.jni_monitor_depth_known) return -1;
    for (const Frame *frame = context->top; frame; frame = frame->caller) {
        if (!frame->method->code) return context_depth(context) - frame->depth;
    }
    return -1;
}

static jvmtiError give_depths(const Thread *thread, const Vector *holds, jint *count,
                              jvmtiMonitorStackDepthInfo **result) {
    TRY(give_memory(holds->count * sizeof **result, (void *)result));
    jint jni_depth = depth_of_jni_holds(&thread->context), top = context_depth(&thread->context);
    FOR_EACH(Hold, hold, holds) {
        jint depth = hold->frame_depth ? top - hold->frame_depth : jni_depth;
        (*result)[hold_at] = (jvmtiMonitorStackDepthInfo){give_reference(hold->object), depth};
    }
    *count = (jint)holds->count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetOwnedMonitorStackDepthInfo(Env *env UNUSED, jthread thread,
                                               jint *monitor_info_count_ptr,
                                               jvmtiMonitorStackDepthInfo **monitor_info_ptr) {
    Thread *target = NULL;
    TRY(get_live_thread(thread, &target));
    Vector holds = distinct_holds(target);
    jvmtiError error = give_depths(target, &holds, monitor_info_count_ptr, monitor_info_ptr);
    vector_clear(&holds);
    return error;
}

static bool contends(const Thread *thread) {
    switch (thread->wait.activity) {
    case ACTIVITY_ENTERING:
    case ACTIVITY_REENTERING: return true;
    case ACTIVITY_WAITING: return settings.spec_version < REVISED_VERSION;
    default: return false;
    }
}

jvmtiError jvmti_GetCurrentContendedMonitor(Env *env UNUSED, jthread thread, jobject *monitor_ptr) {
    Thread *target = NULL;
    TRY(get_live_thread(thread, &target));
    *monitor_ptr = contends(target) ? give_reference(target->wait.object) : NULL;
    return JVMTI_ERROR_NONE;
}

static bool shows_in_usage(const Thread *thread) {
    return thread && (!thread->is_virtual || settings.spec_version < REVISED_VERSION);
}

static jvmtiError give_queue(const List *queue, jint *count, jthread **result) {
    Vector threads = {0};
    FOR_EACH_LINK(link, queue) {
        const Thread *thread = THREAD_OF_WAIT_LINK(link);
        if (shows_in_usage(thread)) vector_push(&threads, thread->object);
    }
    jvmtiError error = give_references(&threads, count, result);
    vector_clear(&threads);
    return error;
}

jvmtiError jvmti_GetObjectMonitorUsage(Env *env UNUSED, jobject object,
                                       jvmtiMonitorUsage *info_ptr) {
    Object *target = NULL;
    TRY(get_object(object, &target));
    const Monitor *monitor = target->monitor;
    jvmtiMonitorUsage usage = {0};
    if (monitor) {
        TRY(give_queue(&monitor->contenders, &usage.waiter_count, &usage.waiters));
        TRY(give_queue(&monitor->waiters, &usage.notify_waiter_count, &usage.notify_waiters));
        if (shows_in_usage(monitor->owner)) {
            usage.owner = give_reference(monitor->owner->object);
            usage.entry_count = (jint)monitor->entries;
        }
    }
    *info_ptr = usage;
    return JVMTI_ERROR_NONE;
}
