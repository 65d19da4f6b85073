// GetThreadState.
#include "jvmti/thread_state.h"

#include "jvmti/functions.h"
#include "runtime/settings.h"

#define BIT(name) JVMTI_THREAD_STATE_##name

static jint waiting(const Thread *thread, jint reason) {
    bool timed = thread->wait.timed;
    return BIT(WAITING) | (timed ? BIT(WAITING_WITH_TIMEOUT) : BIT(WAITING_INDEFINITELY)) | reason;
}

static jint activity_bits(const Thread *thread) {
    // A JDK parks a sleeping virtual thread to free its carrier, which a bound one does not have.
    bool sleep_parks =
        thread->is_virtual && !thread_is_bound(thread) && settings.choices.virtual_sleep_parks;
    switch ((Activity)thread->wait.activity) {
    case ACTIVITY_RUNNING: break;
    case ACTIVITY_SLEEPING:
        return BIT(WAITING) | BIT(WAITING_WITH_TIMEOUT) |
               (sleep_parks ? BIT(PARKED) : BIT(SLEEPING));
    case ACTIVITY_PARKED:
    case ACTIVITY_JOINING: return waiting(thread, BIT(PARKED));
    case ACTIVITY_WAITING: return waiting(thread, BIT(IN_OBJECT_WAIT));
    case ACTIVITY_REENTERING:
    case ACTIVITY_ENTERING: return BIT(BLOCKED_ON_MONITOR_ENTER);
    case ACTIVITY_CARRYING: return BIT(WAITING) | BIT(WAITING_INDEFINITELY);
    }
    return BIT(RUNNABLE) | (thread_is_in_native(thread) ? BIT(IN_NATIVE) : 0);
}

jint thread_state_bits(const Thread *thread) {
    if (thread->life != THREAD_ALIVE) return thread->life == THREAD_NEW ? 0 : BIT(TERMINATED);
    return BIT(ALIVE) | activity_bits(thread) | (thread->suspended ? BIT(SUSPENDED) : 0) |
           (thread_is_interrupted(thread) ? BIT(INTERRUPTED) : 0);
}

jvmtiError jvmti_GetThreadState(UNUSED Env *env, jthread thread, jint *thread_state_ptr) {
    Thread *target;
    TRY(get_thread_or_current(thread, &target));
    *thread_state_ptr = thread_state_bits(target);
    return JVMTI_ERROR_NONE;
}
