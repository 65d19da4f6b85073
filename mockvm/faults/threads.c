// Faults in the Thread and Thread Group groups, apart from states and suspension.
#include "faults/fault.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "threads/wait.h"

static jthread or_caller(jthread reference) {
    return reference ? reference : give_reference(thread_current()->object);
}

static jvmtiError interrupt_caller(Env *env, jthread reference) {
    return BELOW(null_thread_means_caller).InterruptThread(env, or_caller(reference));
}

static jvmtiError resume_caller(Env *env, jthread reference) {
    return BELOW(null_thread_means_caller).ResumeThread(env, or_caller(reference));
}

INSTALL(null_thread_means_caller) {
    jvmti_bodies.InterruptThread = interrupt_caller;
    jvmti_bodies.ResumeThread = resume_caller;
}

static jvmtiError list_agent_threads(Env *env, jthreadGroup group, jint *thread_count,
                                     jthread **threads, jint *group_count, jthreadGroup **groups) {
    Vector hidden = {0};
    FOR_EACH_THREAD(thread, &platform_threads) {
        if (thread->is_agent) vector_push(&hidden, thread);
        thread->is_agent = false;
    }
    jvmtiError error =
        BELOW(agent_thread_in_group)
            .GetThreadGroupChildren(env, group, thread_count, threads, group_count, groups);
    FOR_EACH(Thread, thread, &hidden) thread->is_agent = true;
    vector_clear(&hidden);
    return error;
}

INSTALL(agent_thread_in_group) {
    jvmti_bodies.GetThreadGroupChildren = list_agent_threads;
}

static jvmtiError interrupt_only_waits(Env *env, jthread reference) {
    const Thread *thread = reference ? live_thread(reference) : NULL;
    bool is_lost = thread && !thread->is_virtual &&
                   (thread->wait.activity == ACTIVITY_RUNNING || wait_is_for_entry(&thread->wait));
    return is_lost ? JVMTI_ERROR_NONE
                   : BELOW(interrupt_sets_no_status).InterruptThread(env, reference);
}

INSTALL(interrupt_sets_no_status) {
    jvmti_bodies.InterruptThread = interrupt_only_waits;
}

static jvmtiError interrupt_without_waking(Env *env, jthread reference) {
    const Thread *thread = reference ? live_thread(reference) : NULL;
    if (!thread || !thread->is_virtual || !thread->suspended ||
        thread->wait.activity != ACTIVITY_WAITING)
        return BELOW(suspended_waiter_not_woken).InterruptThread(env, reference);
    field_value(library.thread_interrupted, thread->object)->i = true;
    return JVMTI_ERROR_NONE;
}

INSTALL(suspended_waiter_not_woken) {
    jvmti_bodies.InterruptThread = interrupt_without_waking;
}

static jvmtiError run_as_ordinary_thread(Env *env, jthread reference, jvmtiStartFunction procedure,
                                         const void *argument, jint priority) {
    Thread *thread;
    TRY(BELOW(agent_thread_visible).RunAgentThread(env, reference, procedure, argument, priority));
    if (!get_thread(reference, &thread)) thread->is_agent = false;
    return JVMTI_ERROR_NONE;
}

INSTALL(agent_thread_visible) {
    jvmti_bodies.RunAgentThread = run_as_ordinary_thread;
}

static bool is_another_object(jthreadGroup reference) {
    Object *group;
    return dereference(reference) && get_thread_group(reference, &group);
}

static jvmtiError describe_any_object(Env *env, jthreadGroup group, jvmtiThreadGroupInfo *info) {
    if (is_another_object(group)) fault_crash("an object that is no thread group is used as one");
    return BELOW(any_object_is_a_group).GetThreadGroupInfo(env, group, info);
}

static jvmtiError list_any_object(Env *env, jthreadGroup group, jint *thread_count,
                                  jthread **threads, jint *group_count, jthreadGroup **groups) {
    if (!is_another_object(group))
        return BELOW(any_object_is_a_group)
            .GetThreadGroupChildren(env, group, thread_count, threads, group_count, groups);
    TRY(give_references(&(Vector){0}, thread_count, threads));
    return give_references(&(Vector){0}, group_count, groups);
}

INSTALL(any_object_is_a_group) {
    jvmti_bodies.GetThreadGroupInfo = describe_any_object;
    jvmti_bodies.GetThreadGroupChildren = list_any_object;
}
