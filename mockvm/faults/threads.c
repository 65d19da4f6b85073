// Faults in which thread a function takes, or lists.
#include "faults/fault.h"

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
