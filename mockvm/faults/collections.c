// Faults that show only when the collector has been at work.
#include "faults/fault.h"
#include "runtime/heap.h"
#include "threads/suspension.h"

// A VM lets go of the heap while it waits for other threads to halt, so a collection may run. The
// mock's objects never move, but a real VM's pointer from before the wait would now be wild.
static void wait_with_raw_pointer(const char *why) {
    uint64_t before = collection_count;
    sched_give_way();
    await_world();
    if (collection_count != before) fault_crash(why);
}

static void halt_for_inspection(jthread reference) {
    const Thread *thread = live_thread(reference);
    if (thread && thread != thread_current() && thread_task(thread) && !thread->suspended)
        wait_with_raw_pointer("a collection has moved the object of the inspected thread");
}

static jvmtiError halt_and_count(Env *env, jthread thread, jint *count) {
    halt_for_inspection(thread);
    return BELOW(inspected_thread_moves).GetFrameCount(env, thread, count);
}

static jvmtiError halt_and_locate(Env *env, jthread thread, jint depth, jmethodID *method,
                                  jlocation *location) {
    halt_for_inspection(thread);
    return BELOW(inspected_thread_moves).GetFrameLocation(env, thread, depth, method, location);
}

static jvmtiError halt_and_list(Env *env, jthread thread, jint *count, jobject **monitors) {
    halt_for_inspection(thread);
    return BELOW(inspected_thread_moves).GetOwnedMonitorInfo(env, thread, count, monitors);
}

static jvmtiError halt_and_list_depths(Env *env, jthread thread, jint *count,
                                       jvmtiMonitorStackDepthInfo **monitors) {
    halt_for_inspection(thread);
    return BELOW(inspected_thread_moves)
        .GetOwnedMonitorStackDepthInfo(env, thread, count, monitors);
}

INSTALL(inspected_thread_moves) {
    jvmti_bodies.GetFrameCount = halt_and_count;
    jvmti_bodies.GetFrameLocation = halt_and_locate;
    jvmti_bodies.GetOwnedMonitorInfo = halt_and_list;
    jvmti_bodies.GetOwnedMonitorStackDepthInfo = halt_and_list_depths;
}

static jvmtiError halt_all_and_list(Env *env, jthreadGroup group, jint *thread_count,
                                    jthread **threads, jint *group_count, jthreadGroup **groups) {
    wait_with_raw_pointer("a collection has moved the thread group");
    return BELOW(inspected_group_moves)
        .GetThreadGroupChildren(env, group, thread_count, threads, group_count, groups);
}

INSTALL(inspected_group_moves) {
    jvmti_bodies.GetThreadGroupChildren = halt_all_and_list;
}

static void follow_id(jmethodID id) {
    if (unloaded_method_of_id(id)) fault_crash("a method id points into an unloaded class");
}

static jvmtiError name_freed_method(Env *env, jmethodID id, char **name, char **signature,
                                    char **generic) {
    follow_id(id);
    return BELOW(stale_method_id_crash).GetMethodName(env, id, name, signature, generic);
}

static jvmtiError give_freed_class(Env *env, jmethodID id, jclass *declarer) {
    follow_id(id);
    return BELOW(stale_method_id_crash).GetMethodDeclaringClass(env, id, declarer);
}

INSTALL(stale_method_id_crash) {
    jvmti_bodies.GetMethodName = name_freed_method;
    jvmti_bodies.GetMethodDeclaringClass = give_freed_class;
}
