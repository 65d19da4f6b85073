// The functions that suspend and resume. A caller that suspends itself halts on its way out, so it
// has dealt with the whole of a list by then.
#include "jvmti/functions.h"
#include "runtime/settings.h"
#include "threads/suspension.h"
#include "util/map.h"

static jvmtiError change(Thread *thread, bool suspend) {
    if (thread->suspended == suspend) {
        return suspend ? JVMTI_ERROR_THREAD_SUSPENDED : JVMTI_ERROR_THREAD_NOT_SUSPENDED;
    }
    (suspend ? thread_suspend : thread_resume)(thread);
    return JVMTI_ERROR_NONE;
}

static jvmtiError change_named(jthread reference, bool suspend) {
    if (!reference) return JVMTI_ERROR_INVALID_THREAD;
    Thread *thread;
    TRY(get_live_thread(reference, &thread));
    return change(thread, suspend);
}

static jvmtiError change_listed(jint count, const jthread *list, jvmtiError *results,
                                bool suspend) {
    if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    for (jint i = 0; i < count; i++)
        results[i] = change_named(list[i], suspend);
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_exceptions(jint count, const jthread *list) {
    if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    if (count > 0 && !list) return JVMTI_ERROR_NULL_POINTER;
    for (jint i = 0; i < count; i++) {
        Thread *thread;
        TRY(get_thread(list[i], &thread));
        if (!thread->is_virtual) return JVMTI_ERROR_INVALID_THREAD;
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError change_all_virtual(jint except_count, const jthread *except_list, bool suspend) {
    TRY(check_exceptions(except_count, except_list));
    Map excepted = {0};
    map_reserve(&excepted, except_count);
    for (jint i = 0; i < except_count; i++) {
        Object *object = dereference(except_list[i]);
        map_put(&excepted, object, object);
    }
    FOR_EACH_THREAD(thread, &virtual_threads) {
        if (!map_get(&excepted, thread->object)) change(thread, suspend);
    }
    map_clear(&excepted);
    suspend_new_virtual_threads = suspend && settings.choices.late_threads_suspended;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SuspendThread(UNUSED Env *env, jthread thread) {
    Thread *target;
    TRY(get_live_thread(thread, &target));
    return change(target, true);
}

jvmtiError jvmti_ResumeThread(UNUSED Env *env, jthread thread) {
    return change_named(thread, false);
}

jvmtiError jvmti_SuspendThreadList(UNUSED Env *env, jint request_count, const jthread *request_list,
                                   jvmtiError *results) {
    return change_listed(request_count, request_list, results, true);
}

jvmtiError jvmti_ResumeThreadList(UNUSED Env *env, jint request_count, const jthread *request_list,
                                  jvmtiError *results) {
    return change_listed(request_count, request_list, results, false);
}

jvmtiError jvmti_SuspendAllVirtualThreads(UNUSED Env *env, jint except_count,
                                          const jthread *except_list) {
    return change_all_virtual(except_count, except_list, true);
}

jvmtiError jvmti_ResumeAllVirtualThreads(UNUSED Env *env, jint except_count,
                                         const jthread *except_list) {
    return change_all_virtual(except_count, except_list, false);
}
