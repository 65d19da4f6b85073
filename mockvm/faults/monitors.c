// Faults in Java monitors, and in what is said about them.
#include "faults/fault.h"
#include "jvmti/heap_graph.h"
#include "threads/monitor.h"
#include "threads/wait.h"

// Defines a fault by a block that gives the wrong contended monitor, from the `thread` and the
// right `object`, which may be NULL.
#define WRONG_CONTENDED_MONITOR(symbol)                                             \
    static Object *symbol(const Thread *thread, Object *object);                    \
    static jvmtiError get_##symbol(Env *env, jthread reference, jobject *monitor) { \
        TRY(BELOW(symbol).GetCurrentContendedMonitor(env, reference, monitor));     \
        Object *object = symbol(live_thread(reference), dereference(*monitor));     \
        if (*monitor) delete_reference(*monitor);                                   \
        *monitor = give_reference(object);                                          \
        return JVMTI_ERROR_NONE;                                                    \
    }                                                                               \
    INSTALL(symbol) {                                                               \
        jvmti_bodies.GetCurrentContendedMonitor = get_##symbol;                     \
    }                                                                               \
    static Object *symbol(const Thread *thread, Object *object)

WRONG_CONTENDED_MONITOR(waiter_contends) {
    return thread->wait.activity == ACTIVITY_WAITING ? thread->wait.object : object;
}

WRONG_CONTENDED_MONITOR(waiter_contends_for_itself) {
    bool waits = thread->is_virtual && thread->wait.activity == ACTIVITY_WAITING;
    return waits ? thread->object : object;
}

WRONG_CONTENDED_MONITOR(contends_only_after_event) {
    return thread->at_event == JVMTI_EVENT_MONITOR_CONTENDED_ENTER ? NULL : object;
}

// Clears the Vector of Object.
static jvmtiError replace_waiters(Env *env, jvmtiMonitorUsage *usage, Vector *waiters) {
    jthread *right = usage->waiters;
    jvmtiError error = give_references(waiters, &usage->waiter_count, &usage->waiters);
    // A call that fails frees all that it was given.
    if (!error) jvmti_bodies.Deallocate(env, (unsigned char *)right);
    vector_clear(waiters);
    return error;
}

static jvmtiError list_wait_set_as_waiters(Env *env, jobject object, jvmtiMonitorUsage *usage) {
    TRY(BELOW(monitor_usage_miscounts).GetObjectMonitorUsage(env, object, usage));
    Vector listed = {0};
    for (jint i = 0; i < usage->waiter_count; i++) {
        const Thread *thread = live_thread(usage->waiters[i]);
        // Room is made for each thread that is still in Object.wait, though it may not be listed.
        if (thread->wait.activity == ACTIVITY_REENTERING && !usage->notify_waiters)
            jvmti_bodies.Allocate(env, 1, (unsigned char **)&usage->notify_waiters);
        if (thread->wait.outcome != WAKE_SIGNAL) vector_push(&listed, thread->object);
        delete_reference(usage->waiters[i]);
    }
    for (jint i = 0; i < usage->notify_waiter_count; i++)
        vector_push(&listed, dereference(usage->notify_waiters[i]));
    return replace_waiters(env, usage, &listed);
}

INSTALL(monitor_usage_miscounts) {
    jvmti_bodies.GetObjectMonitorUsage = list_wait_set_as_waiters;
}

static jvmtiError allocate_empty_lists(Env *env, jobject object, jvmtiMonitorUsage *usage) {
    TRY(BELOW(no_waiters_not_null).GetObjectMonitorUsage(env, object, usage));
    if (!usage->waiters) TRY(jvmti_bodies.Allocate(env, 1, (unsigned char **)&usage->waiters));
    if (usage->notify_waiters) return JVMTI_ERROR_NONE;
    return jvmti_bodies.Allocate(env, 1, (unsigned char **)&usage->notify_waiters);
}

INSTALL(no_waiters_not_null) {
    jvmti_bodies.GetObjectMonitorUsage = allocate_empty_lists;
}

static jvmtiError list_only_when_mounted(Env *env, jthread reference, jint *count,
                                         jobject **monitors) {
    if (is_unmounted(live_thread(reference))) return give_references(&(Vector){0}, count, monitors);
    return BELOW(unmounted_owns_nothing).GetOwnedMonitorInfo(env, reference, count, monitors);
}

INSTALL(unmounted_owns_nothing) {
    jvmti_bodies.GetOwnedMonitorInfo = list_only_when_mounted;
}

static bool loses_wait_events(const Thread *thread, int event) {
    bool is_of_wait = event == JVMTI_EVENT_MONITOR_WAIT || event == JVMTI_EVENT_MONITOR_WAITED;
    bool may_unmount = thread && thread->is_virtual && !thread->context.pins;
    return (is_of_wait && may_unmount) ||
           POINTS_BELOW(virtual_wait_is_silent).loses_event(thread, event);
}

INSTALL(virtual_wait_is_silent) {
    fault_points.loses_event = loses_wait_events;
}

// The new owner adds its entries when it runs again.
static void grant_to_suspended(const Object *object, Activity activity) {
    if (object->monitor->owner) return;
    FOR_EACH_LINK(link, &object->monitor->contenders) {
        Thread *thread = THREAD_OF_WAIT_LINK(link);
        if (!thread->suspended || thread->wait.activity != activity) continue;
        object->monitor->owner = thread;
        wait_release(thread, WAKE_SIGNAL);
        return;
    }
}

static void grant_to_waiter(const Object *object) {
    POINTS_BELOW(suspended_waiter_takes_monitor).monitor_freed(object);
    grant_to_suspended(object, ACTIVITY_REENTERING);
}

INSTALL(suspended_waiter_takes_monitor) {
    fault_points.monitor_freed = grant_to_waiter;
}

static void grant_to_contender(const Object *object) {
    POINTS_BELOW(suspended_contender_takes_monitor).monitor_freed(object);
    grant_to_suspended(object, ACTIVITY_ENTERING);
}

INSTALL(suspended_contender_takes_monitor) {
    fault_points.monitor_freed = grant_to_contender;
}

typedef struct {
    Walk walk; // first
    const Object *wanted;
} Search;

static bool seek_past_monitors(Walk *walk, const Reference *reference) {
    if (reference->kind == JVMTI_HEAP_REFERENCE_MONITOR) return false;
    walk->aborted = reference->referree == ((Search *)walk)->wanted;
    return true;
}

static bool owns_unreachable_monitor(Env *env, const Thread *thread) {
    FOR_EACH(Hold, hold, &thread->holds) {
        if (hold->frame_depth) continue;
        Search search = {{env, thread_current(), .reference = seek_past_monitors}, hold->object};
        walk_references(&search.walk, NULL);
        if (!search.walk.aborted) return true;
    }
    return false;
}

static bool has_collected;

static jvmtiError note_collection(Env *env) {
    has_collected = true;
    return BELOW(dead_monitor_crash).ForceGarbageCollection(env);
}

static jvmtiError list_dead_monitors(Env *env, jthread reference, jint *count, jobject **monitors) {
    const Thread *thread = live_thread(reference);
    if (has_collected && thread && owns_unreachable_monitor(env, thread))
        fault_crash("GetOwnedMonitorInfo meets a monitor whose object has been collected");
    return BELOW(dead_monitor_crash).GetOwnedMonitorInfo(env, reference, count, monitors);
}

INSTALL(dead_monitor_crash) {
    jvmti_bodies.ForceGarbageCollection = note_collection;
    jvmti_bodies.GetOwnedMonitorInfo = list_dead_monitors;
}

// Takes some entries from a thread for one call. The result has all that it had.
static Vector hide_holds(Thread *thread, bool (*is_hidden)(const Thread *, const Hold *)) {
    Vector all = thread->holds;
    thread->holds = (Vector){0};
    FOR_EACH(Hold, hold, &all) {
        if (!is_hidden(thread, hold)) vector_push(&thread->holds, hold);
    }
    return all;
}

static void restore_holds(Thread *thread, Vector all) {
    vector_clear(&thread->holds);
    thread->holds = all;
}

static bool is_of_virtual_jni(const Thread *thread, const Hold *hold) {
    return thread->is_virtual && !thread_is_bound(thread) && !hold->frame_depth;
}

#define WITHOUT_JNI_HOLDS(Function, Result)                                                 \
    static jvmtiError without_jni_##Function(Env *env, jthread reference, jint *count,      \
                                             __typeof__(Result) **monitors) {               \
        Thread *thread;                                                                     \
        TRY(get_live_thread(reference, &thread));                                           \
        Vector all = hide_holds(thread, is_of_virtual_jni);                                 \
        jvmtiError error =                                                                  \
            BELOW(virtual_jni_monitors_unlisted).Function(env, reference, count, monitors); \
        restore_holds(thread, all);                                                         \
        return error;                                                                       \
    }
WITHOUT_JNI_HOLDS(GetOwnedMonitorInfo, jobject)
WITHOUT_JNI_HOLDS(GetOwnedMonitorStackDepthInfo, jvmtiMonitorStackDepthInfo)

INSTALL(virtual_jni_monitors_unlisted) {
    jvmti_bodies.GetOwnedMonitorInfo = without_jni_GetOwnedMonitorInfo;
    jvmti_bodies.GetOwnedMonitorStackDepthInfo = without_jni_GetOwnedMonitorStackDepthInfo;
}

static jvmtiError add_wait_set_to_waiters(Env *env, jobject object, jvmtiMonitorUsage *usage) {
    TRY(BELOW(waiters_include_wait_set).GetObjectMonitorUsage(env, object, usage));
    Vector waiters = {0};
    for (jint i = 0; i < usage->waiter_count; i++) {
        vector_push(&waiters, dereference(usage->waiters[i]));
        delete_reference(usage->waiters[i]);
    }
    jint kept = 0;
    for (jint i = 0; i < usage->notify_waiter_count; i++) {
        const Thread *thread = live_thread(usage->notify_waiters[i]);
        if (thread->is_virtual) continue;
        vector_push(&waiters, thread->object);
        usage->notify_waiters[kept++] = usage->notify_waiters[i];
    }
    usage->notify_waiter_count = kept;
    return replace_waiters(env, usage, &waiters);
}

INSTALL(waiters_include_wait_set) {
    jvmti_bodies.GetObjectMonitorUsage = add_wait_set_to_waiters;
}

static bool is_of_native_method(const Thread *thread, const Hold *hold) {
    int depth = context_depth(&thread->context) - hold->frame_depth;
    return hold->frame_depth && !context_frame(&thread->context, depth)->method->code;
}

static jvmtiError list_without_native_locks(Env *env, jthread reference, jint *count,
                                            jobject **monitors) {
    Thread *thread;
    TRY(get_live_thread(reference, &thread));
    Vector all = hide_holds(thread, is_of_native_method);
    jvmtiError error =
        BELOW(native_method_lock_unlisted).GetOwnedMonitorInfo(env, reference, count, monitors);
    restore_holds(thread, all);
    return error;
}

INSTALL(native_method_lock_unlisted) {
    jvmti_bodies.GetOwnedMonitorInfo = list_without_native_locks;
}
