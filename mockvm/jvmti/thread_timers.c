// The CPU timers of the Timers group. They count the virtual time for which a thread has run.
#include "jvmti/functions.h"
#include "runtime/settings.h"

jvmtiError jvmti_GetThreadCpuTimerInfo(UNUSED Env *env, jvmtiTimerInfo *info_ptr) {
    *info_ptr = (jvmtiTimerInfo){.max_value = INT64_MAX, .kind = JVMTI_TIMER_TOTAL_CPU};
    return JVMTI_ERROR_NONE;
}

static jvmtiError require_timer(const Thread *thread) {
    bool is_refused = thread->is_virtual && settings.choices.virtual_cpu_time_refused;
    return is_refused ? JVMTI_ERROR_UNSUPPORTED_OPERATION : JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadCpuTime(UNUSED Env *env, jthread thread, jlong *nanos_ptr) {
    Thread *target;
    bool by_argument = settings.choices.cpu_time_refusal_by_argument;
    if (by_argument && !get_thread(thread, &target)) TRY(require_timer(target));
    TRY(get_live_thread(thread, &target));
    if (!by_argument) TRY(require_timer(target));
    *nanos_ptr = thread_cpu_nanos(target);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetCurrentThreadCpuTimerInfo(Env *env, jvmtiTimerInfo *info_ptr) {
    return jvmti_GetThreadCpuTimerInfo(env, info_ptr);
}

jvmtiError jvmti_GetCurrentThreadCpuTime(Env *env, jlong *nanos_ptr) {
    TRY(require_timer(thread_current()));
    return jvmti_GetThreadCpuTime(env, NULL, nanos_ptr);
}
