// The steps of a thread's life that platform and virtual threads share.
#pragma once

#include "threads/life.h"

// A record with no object yet, and with the default stack size.
Thread *thread_new(void);
void thread_free(Thread *thread);
// A platform thread that runs before it is alive, to build its own object.
Thread *thread_create_unborn(void);
extern List unborn_threads;
void thread_bind(Thread *thread, Object *object);
// Makes it alive.
void thread_enlist(Thread *thread);
// Makes it terminated. It may be collected as soon as another thread runs.
void thread_delist(Thread *thread);

// The method of a virtual thread's oldest frame.
Method *virtual_thread_entry(void);
// Runs a platform thread or a bound one, from its start event to its end. `body` may be NULL.
void run_on_own_task(Thread *self, const ThreadBody *body);
void dispatch_uncaught_exception(Thread *self);
