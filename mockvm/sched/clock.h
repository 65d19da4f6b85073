// Virtual time, in nanoseconds from the start. It passes as steps are spent, and jumps to the next
// timer when every task is blocked. Only the holder of the baton may call these.
#pragma once

#include "util/memory.h"

#define FOREVER INT64_MAX
#define NANOS_PER_MILLI INT64_C(1000000)
#define NANOS_PER_STEP 100
// Every run starts at 2025-01-01T00:00:00Z, so that a seed decides the date too.
#define CLOCK_START_MILLIS INT64_C(1735689600000)

// All zeros is a timer that is not set. One that is set must not be moved or freed.
typedef struct Timer {
    // Runs with the baton, inside the scheduler and on any task: it may wake, and must not block.
    void (*expire)(struct Timer *timer);
    uint32_t place; // in the queue, plus one
} Timer;

int64_t clock_now(void);
// Both saturate at FOREVER.
int64_t clock_after(int64_t nanos);
int64_t millis_to_nanos(int64_t millis);

// Timers with one deadline expire in the order in which they were set. FOREVER sets nothing.
void timer_set(Timer *timer, int64_t deadline, void (*expire)(Timer *timer));
// Harmless on a timer that is not set.
void timer_cancel(Timer *timer);
