// Functions of libc that the VM exports in libc's place, so that native code waits in virtual time
// and its pthreads are tasks. They pass through for the VM itself and for a caller without the
// baton.
#include <dlfcn.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "sched/internal.h"

// glibc's headers give the parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

#define STAND_IN __attribute__((visibility("default")))

#define RETURN_FROM_LIBC(function, ...)                      \
    do {                                                     \
        static void *_Atomic found;                          \
        if (!found) found = dlsym(RTLD_NEXT, #function);     \
        return ((__typeof__(function) *)found)(__VA_ARGS__); \
    } while (0)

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
    return true;
}

static bool is_valid(const struct timespec *time) {
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < NANOS_PER_SECOND;
}

static int64_t nanos_of(const struct timespec *time) {
    if (time->tv_sec >= FOREVER / NANOS_PER_SECOND) return FOREVER;
    return time->tv_sec * NANOS_PER_SECOND + time->tv_nsec;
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
    if (time && is_valid(time) && sleep_virtually(nanos_of(time))) return 0;
    RETURN_FROM_LIBC(nanosleep, time, left);
}

STAND_IN int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                             struct timespec *left) {
    bool tells_time =
        clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC || clock == CLOCK_BOOTTIME;
    if (tells_time && time && is_valid(time)) {
        int64_t nanos = nanos_of(time);
        if (flags & TIMER_ABSTIME) {
            // The caller read a real clock a moment ago. Rounding up hides how long ago.
            struct timespec now;
            clock_gettime(clock, &now);
            nanos = millis_to_nanos((nanos - nanos_of(&now) - 1) / NANOS_PER_MILLI + 1);
        }
        if (sleep_virtually(nanos)) return 0;
    }
    RETURN_FROM_LIBC(clock_nanosleep, clock, flags, time, left);
}

STAND_IN int sched_yield(void) {
    if (sleep_virtually(0)) return 0;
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
