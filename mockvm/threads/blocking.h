// Sleeping, parking, joining and yielding, as wait.h lays them out. A time of 0 is for ever.
#pragma once

#include "runtime/intrinsics.h"
#include "threads/thread.h"

void thread_sleep(Thread *self, int64_t nanos); // here 0 is no time
void thread_park(Thread *self, int64_t nanos);
void thread_unpark(Thread *thread);
void thread_join(Thread *self, Thread *other, int64_t nanos);
void thread_yield(Thread *self);

int64_t deadline_after(int64_t nanos);
// Whether an interrupt or StopThread has come before the wait could begin.
bool must_not_block(const Thread *self);
// Clears the status. `message` may be NULL.
void throw_if_interrupted(Thread *self, const char *message);

extern const IntrinsicEntry thread_intrinsics[];
