// The stand-ins for mutexes and condition variables. A task may lose its turn at any call into the
// VM, with a mutex held, so one that then wants the mutex must pass the baton on.
#include <errno.h>

#include "sched/stand_ins.h"
#include "util/map.h"

// ThreadSanitizer has to see the real ones.
#if !THREAD_SANITIZER

// glibc's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// Before glibc 2.36, dlsym finds those for the condition variables of LinuxThreads, where they
// exist.
static void *find_for_conditions(const char *name) {
#ifdef __GLIBC__
    void *function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    if (function) return function;
#endif
    return dlsym(RTLD_NEXT, name);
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

// No function tells who holds a mutex, so each task notes those that it does. One that does not fit
// its list is taken for a stranger's, and is waited for in real time.
static void replace_held(const pthread_mutex_t *old, const pthread_mutex_t *new) {
    Task *task = sched_current();
    for (int i = 0; task && i < MOST_HELD_MUTEXES; i++) {
        if (task->held_mutexes[i] != old) continue;
        task->held_mutexes[i] = new;
        return;
    }
}

static int noted(const pthread_mutex_t *mutex, int error) {
    if (error == 0 || error == EOWNERDEAD) replace_held(NULL, mutex);
    return error;
}

static int try_in_libc(pthread_mutex_t *mutex) {
    RETURN_FROM_LIBC(pthread_mutex_trylock, mutex);
}

static int lock_in_libc(pthread_mutex_t *mutex) {
    RETURN_FROM_LIBC(pthread_mutex_lock, mutex);
}

STAND_IN int pthread_mutex_trylock(pthread_mutex_t *mutex) {
    return noted(mutex, try_in_libc(mutex));
}

STAND_IN int pthread_mutex_lock(pthread_mutex_t *mutex) {
    int error = try_in_libc(mutex);
    const Task *caller = error == EBUSY ? sched_current() : NULL;
    Task *task = caller && !task_holds(caller, mutex) ? stand_in_begin() : NULL;
    if (task) {
        // An owner that is no task would not tell when it unlocks.
        while (error == EBUSY && address_can_wait(task) && is_held_by_task(mutex)) {
            address_wait(task, mutex, FOREVER);
            error = try_in_libc(mutex);
        }
        stand_in_end(task);
    }
    return noted(mutex, error == EBUSY ? lock_in_libc(mutex) : error);
}

static int unlock_in_libc(pthread_mutex_t *mutex) {
    replace_held(mutex, NULL);
    RETURN_FROM_LIBC(pthread_mutex_unlock, mutex);
}

STAND_IN int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    int error = unlock_in_libc(mutex);
    wake_from_native(mutex, true);
    return error;
}

// No function gives a condition variable's attributes back, so unusual ones are noted as it is
// made. Any thread may do that, with or without the baton.
enum { SHARED_BY_PROCESSES = 1, USES_MONOTONIC_CLOCK = 2 };

static Map condition_flags;
static pthread_rwlock_t condition_flags_lock = PTHREAD_RWLOCK_INITIALIZER;

static void set_flags(const pthread_cond_t *condition, uintptr_t flags) {
    pthread_rwlock_wrlock(&condition_flags_lock);
    map_remove(&condition_flags, condition);
    if (flags) map_put(&condition_flags, condition, (void *)flags);
    pthread_rwlock_unlock(&condition_flags_lock);
}

static bool has_flag(const pthread_cond_t *condition, uintptr_t flag) {
    pthread_rwlock_rdlock(&condition_flags_lock);
    uintptr_t flags = (uintptr_t)map_get(&condition_flags, condition);
    pthread_rwlock_unlock(&condition_flags_lock);
    return flags & flag;
}

STAND_IN int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *attributes) {
    clockid_t clock = CLOCK_REALTIME;
    int sharing = PTHREAD_PROCESS_PRIVATE;
    if (attributes) pthread_condattr_getclock(attributes, &clock);
    if (attributes) pthread_condattr_getpshared(attributes, &sharing);
    set_flags(condition, (clock == CLOCK_MONOTONIC ? USES_MONOTONIC_CLOCK : 0) |
                             (sharing == PTHREAD_PROCESS_SHARED ? SHARED_BY_PROCESSES : 0));
    RETURN_FROM_CONDITIONS(pthread_cond_init, condition, attributes);
}

STAND_IN int pthread_cond_destroy(pthread_cond_t *condition) {
    set_flags(condition, 0);
    RETURN_FROM_CONDITIONS(pthread_cond_destroy, condition);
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
