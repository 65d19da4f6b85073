// The stand-ins for sleeping and for the life of pthreads.
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "sched/stand_ins.h"

// glibc's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// False, at once, if the caller must really sleep.
static bool sleep_virtually(int64_t nanos) {
    Task *task = stand_in_begin();
    if (!task) return false;
    if (nanos <= 0) {
        sched_give_way();
    } else {
        int64_t deadline = clock_after(nanos);
        while (sched_block(deadline) && !task->released)
            continue;
    }
    stand_in_end(task);
    if (nanos > 0) pthread_testcancel();
    return true;
}

STAND_IN unsigned sleep(unsigned seconds) {
    if (sleep_virtually(seconds * NANOS_PER_SECOND)) return 0;
    RETURN_FROM_LIBC(sleep, seconds);
}

STAND_IN int usleep(useconds_t micros) {
    if (sleep_virtually(micros * INT64_C(1000))) return 0;
    RETURN_FROM_LIBC(usleep, micros);
}

STAND_IN int nanosleep(const struct timespec *time, struct timespec *left) {
    if (time && is_valid_time(time) && sleep_virtually(nanos_of(time))) return 0;
    RETURN_FROM_LIBC(nanosleep, time, left);
}

STAND_IN int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                             struct timespec *left) {
    bool tells_time =
        clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC || clock == CLOCK_BOOTTIME;
    if (tells_time && time && is_valid_time(time)) {
        int64_t nanos = nanos_of(time);
        if (flags & TIMER_ABSTIME) nanos = nanos_until(clock, time);
        if (sleep_virtually(nanos)) return 0;
    }
    RETURN_FROM_LIBC(clock_nanosleep, clock, flags, time, left);
}

// After native code's own exit, LeakSanitizer yields with malloc locked. A task that ran then would
// never give the baton back.
static atomic_bool is_unloaded;

__attribute__((destructor)) static void note_unloading(void) {
    is_unloaded = true;
}

STAND_IN int sched_yield(void) {
    if (!is_unloaded && sleep_virtually(0)) return 0;
    RETURN_FROM_LIBC(sched_yield, );
}

static void await_end(Task *task, pthread_t pthread) {
    for (Task *target; !task->released && (target = task_of_pthread(pthread));) {
        // libc has an error for each of these.
        if (target == task || (target->joiner && target->joiner != task)) return;
        target->joiner = task;
        sched_block(FOREVER);
    }
}

STAND_IN int pthread_join(pthread_t pthread, void **result) {
    Task *task = stand_in_begin();
    if (task) {
        await_end(task, pthread);
        stand_in_end(task);
    }
    RETURN_FROM_LIBC(pthread_join, pthread, result);
}

static int cancel_in_libc(pthread_t pthread) {
    RETURN_FROM_LIBC(pthread_cancel, pthread);
}

// A sleeper is cancelled when its time is up. A wait for a condition may have no such time.
STAND_IN int pthread_cancel(pthread_t pthread) {
    int error = cancel_in_libc(pthread);
    Task *task = stand_in_begin();
    if (!task) return error;
    Task *target = task_of_pthread(pthread);
    if (target && target->awaited) sched_wake(target);
    stand_in_end(task);
    return error;
}

static int create_in_libc(pthread_t *pthread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    RETURN_FROM_LIBC(pthread_create, pthread, attributes, start, argument);
}

static void *run_native(void *argument) {
    Task *task = argument;
    task_begin(task);
    stand_in_end(task);
    return task->native_body(task->argument);
}

STAND_IN int pthread_create(pthread_t *pthread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument) {
    Task *creator = !THREAD_SANITIZER ? stand_in_begin() : NULL;
    if (!creator) return create_in_libc(pthread, attributes, start, argument);
    Task *task = task_new();
    task->native_body = start;
    task->argument = argument;
    task->in_native = task->in_stand_in = true;
    int error = create_in_libc(pthread, attributes, run_native, task);
    if (error) {
        task_free(task);
    } else {
        task->pthread = *pthread;
        task_admit(task);
    }
    stand_in_end(creator);
    return error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
