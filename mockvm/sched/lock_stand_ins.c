// The stand-ins for mutexes and condition variables. A task may lose its turn at any call into the
// VM, with a mutex held, so one that then wants the mutex must pass the baton on.
#include <errno.h>

#include "sched/stand_ins.h"

// ThreadSanitizer has to see the real ones.
#if !THREAD_SANITIZER

// glibc's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// Before glibc 2.36, dlsym finds those for the condition variables of LinuxThreads, where they
// exist.
static void *find_for_conditions(const char *name) {
    void *function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    return function ? function : dlsym(RTLD_NEXT, name);
}

#define RETURN_FROM_CONDITIONS(function, ...) \
    RETURN_FROM(find_for_conditions(#function), function, __VA_ARGS__)

// Costs a step, so that a loop of these calls lets others run.
static void wake_from_native(const void *address, bool all) {
    Task *task = address_has_waiters() ? stand_in_begin() : NULL;
    if (!task) return;
    address_wake(address, all);
    sched_switch_point();
    stand_in_end(task);
}

static pid_t owner_of(const pthread_mutex_t *mutex) {
    return __atomic_load_n(&mutex->__data.__owner, __ATOMIC_RELAXED);
}

STAND_IN int pthread_mutex_lock(pthread_mutex_t *mutex) {
    pid_t owner = owner_of(mutex);
    const Task *caller = owner ? sched_current() : NULL;
    Task *task = caller && caller->tid != owner ? stand_in_begin() : NULL;
    if (task) {
        // An owner that is no task would not tell when it unlocks.
        while (address_can_wait(task) && is_tid_of_task(owner_of(mutex)))
            address_wait(task, mutex, FOREVER);
        stand_in_end(task);
    }
    RETURN_FROM_LIBC(pthread_mutex_lock, mutex);
}

static int unlock_in_libc(pthread_mutex_t *mutex) {
    RETURN_FROM_LIBC(pthread_mutex_unlock, mutex);
}

STAND_IN int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    int error = unlock_in_libc(mutex);
    wake_from_native(mutex, true);
    return error;
}

// No function gives a condition variable's attributes back. This is where glibc keeps them.
enum { SHARED_BY_PROCESSES = 1, USES_MONOTONIC_CLOCK = 2 };

static bool has_flag(const pthread_cond_t *condition, unsigned flag) {
    return __atomic_load_n(&condition->__data.__wrefs, __ATOMIC_RELAXED) & flag;
}

// False, at once, if the caller must really wait.
static bool wait_virtually(pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t nanos,
                           int *result) {
    pthread_testcancel();
    Task *task = has_flag(condition, SHARED_BY_PROCESSES) ? NULL : stand_in_begin();
    if (!task) return false;
    bool waits = address_can_wait(task) && unlock_in_libc(mutex) == 0, in_time = true;
    if (waits) {
        address_wake(mutex, true);
        in_time = address_wait(task, condition, clock_after(nanos));
    }
    stand_in_end(task);
    if (!waits) return false;
    int error = pthread_mutex_lock(mutex);
    pthread_testcancel();
    *result = error || in_time ? error : ETIMEDOUT;
    return true;
}

STAND_IN int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    int result;
    if (wait_virtually(condition, mutex, FOREVER, &result)) return result;
    RETURN_FROM_CONDITIONS(pthread_cond_wait, condition, mutex);
}

static clockid_t clock_of(const pthread_cond_t *condition) {
    return has_flag(condition, USES_MONOTONIC_CLOCK) ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

STAND_IN int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                    const struct timespec *deadline) {
    int result;
    if (is_valid_time(deadline) &&
        wait_virtually(condition, mutex, nanos_until(clock_of(condition), deadline), &result))
        return result;
    RETURN_FROM_CONDITIONS(pthread_cond_timedwait, condition, mutex, deadline);
}

static int signal_in_libc(pthread_cond_t *condition, bool all) {
    if (all) RETURN_FROM_CONDITIONS(pthread_cond_broadcast, condition);
    RETURN_FROM_CONDITIONS(pthread_cond_signal, condition);
}

// libc goes first, since a waiter may destroy the condition as soon as it runs.
static int signal_everywhere(pthread_cond_t *condition, bool all) {
    int error = signal_in_libc(condition, all);
    if (!sched_knows_caller()) address_set_strangers(true);
    wake_from_native(condition, all);
    return error;
}

STAND_IN int pthread_cond_signal(pthread_cond_t *condition) {
    return signal_everywhere(condition, false);
}

STAND_IN int pthread_cond_broadcast(pthread_cond_t *condition) {
    return signal_everywhere(condition, true);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
