// Functions of libc that the VM exports in libc's place, so that native code waits in virtual time
// and its pthreads are tasks. They pass through for the VM itself and for a caller without the
// baton.
#pragma once

#include <dlfcn.h>
#include <time.h>

#include "sched/internal.h"

#define STAND_IN __attribute__((visibility("default")))

#define RETURN_FROM_LIBC(function, ...) \
    RETURN_FROM(dlsym(RTLD_NEXT, #function), function, __VA_ARGS__)

#define RETURN_FROM(lookup, function, ...)                   \
    do {                                                     \
        static void *_Atomic found;                          \
        if (!found) found = (lookup);                        \
        return ((__typeof__(function) *)found)(__VA_ARGS__); \
    } while (0)

static inline bool is_valid_time(const struct timespec *time) {
    return time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < NANOS_PER_SECOND;
}

static inline int64_t nanos_of(const struct timespec *time) {
    if (time->tv_sec >= FOREVER / NANOS_PER_SECOND) return FOREVER;
    return time->tv_sec * NANOS_PER_SECOND + time->tv_nsec;
}

// The caller read a real clock a moment ago. Rounding up hides how long ago.
static inline int64_t nanos_until(clockid_t clock, const struct timespec *time) {
    struct timespec now;
    clock_gettime(clock, &now);
    return millis_to_nanos((nanos_of(time) - nanos_of(&now) - 1) / NANOS_PER_MILLI + 1);
}
