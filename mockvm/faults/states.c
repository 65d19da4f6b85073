// Faults in the state that a thread is said to have.
#include "faults/fault.h"

#define BIT(name) JVMTI_THREAD_STATE_##name

// Defines a fault by a block that gives the wrong state, from the `thread` and its right `state`.
#define WRONG_STATE(symbol)                                                              \
    static jint symbol(const Thread *thread, jint state);                                \
    static jvmtiError get_##symbol(Env *env, jthread reference, jint *state) {           \
        Thread *thread;                                                                  \
        TRY(BELOW(symbol).GetThreadState(env, reference, state));                        \
        if (!get_thread_or_current(reference, &thread)) *state = symbol(thread, *state); \
        return JVMTI_ERROR_NONE;                                                         \
    }                                                                                    \
    INSTALL(symbol) {                                                                    \
        jvmti_bodies.GetThreadState = get_##symbol;                                      \
    }                                                                                    \
    static jint symbol(const Thread *thread, jint state)

WRONG_STATE(suspended_also_runnable) {
    return thread->is_virtual && thread->suspended ? state | BIT(RUNNABLE) : state;
}

WRONG_STATE(timed_park_untimed) {
    bool parks = thread->wait.activity != ACTIVITY_WAITING;
    if (!thread->is_virtual || !parks || !(state & BIT(WAITING_WITH_TIMEOUT))) return state;
    return state ^ (BIT(WAITING_WITH_TIMEOUT) | BIT(WAITING_INDEFINITELY));
}

WRONG_STATE(ended_virtual_looks_new) {
    return thread->is_virtual && thread->life == THREAD_TERMINATED ? 0 : state;
}

WRONG_STATE(carrier_looks_new) {
    return thread->passenger ? 0 : state;
}

WRONG_STATE(interrupt_shows_on_carrier) {
    bool shows = thread->passenger && thread_is_interrupted(thread->passenger);
    return shows ? state | BIT(INTERRUPTED) : state;
}

WRONG_STATE(unmounted_wait_looks_parked) {
    if (!is_unmounted(thread) || !(state & BIT(IN_OBJECT_WAIT))) return state;
    return state ^ (BIT(IN_OBJECT_WAIT) | BIT(PARKED));
}

WRONG_STATE(dead_virtual_looks_interrupted) {
    return thread->is_virtual && thread_is_interrupted(thread) ? state | BIT(INTERRUPTED) : state;
}

static bool all_are_suspended;

static jvmtiError note_suspend_all(Env *env, jint count, const jthread *exceptions) {
    TRY(BELOW(unstarted_looks_suspended).SuspendAllVirtualThreads(env, count, exceptions));
    all_are_suspended = true;
    return JVMTI_ERROR_NONE;
}

static jvmtiError note_resume_all(Env *env, jint count, const jthread *exceptions) {
    TRY(BELOW(unstarted_looks_suspended).ResumeAllVirtualThreads(env, count, exceptions));
    all_are_suspended = false;
    return JVMTI_ERROR_NONE;
}

static jvmtiError mark_unstarted(Env *env, jthread reference, jint *state) {
    Thread *thread;
    TRY(BELOW(unstarted_looks_suspended).GetThreadState(env, reference, state));
    if (all_are_suspended && !get_thread(reference, &thread) && thread->is_virtual &&
        thread->life == THREAD_NEW)
        *state |= BIT(SUSPENDED);
    return JVMTI_ERROR_NONE;
}

INSTALL(unstarted_looks_suspended) {
    jvmti_bodies.SuspendAllVirtualThreads = note_suspend_all;
    jvmti_bodies.ResumeAllVirtualThreads = note_resume_all;
    jvmti_bodies.GetThreadState = mark_unstarted;
}

static jvmtiError accept_any_object(Env *env, jthread reference, jint *state) {
    Object *object = dereference(reference);
    if (!object || thread_of(object))
        return BELOW(any_object_has_state).GetThreadState(env, reference, state);
    *state = 0;
    return JVMTI_ERROR_NONE;
}

INSTALL(any_object_has_state) {
    jvmti_bodies.GetThreadState = accept_any_object;
}

static jvmtiError lock_against_parking(Env *env, jthread reference, jint *state) {
    const Thread *thread = live_thread(reference);
    if (thread && thread->mount == UNMOUNTING && thread->wait.activity == ACTIVITY_PARKED)
        fault_hang("GetThreadState and a parking thread each hold the lock that the other needs");
    return BELOW(state_query_deadlock).GetThreadState(env, reference, state);
}

INSTALL(state_query_deadlock) {
    jvmti_bodies.GetThreadState = lock_against_parking;
}
