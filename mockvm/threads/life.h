// Starting and ending threads.
#pragma once

#include "threads/thread.h"

// Plugs this layer into the runtime. Call it before anything else here.
void threads_install(void);

// Makes the current task a platform thread with no object yet, for loading the first classes.
Thread *thread_attach_bare(void);
// Gives it its object; the name and the group may be NULL. False with an exception pending.
// Sends no event: thread_announce does.
bool thread_attach_object(Thread *self, const char *name, Object *group, bool daemon);
void thread_announce(Thread *self);
// Hands a pending exception to the uncaught exception handler, and ends the current thread, which
// has a task of its own.
void thread_detach(Thread *self);

// What a platform thread runs in place of its run method.
typedef struct {
    void (*run)(Thread *self, void *argument);
    void *argument;
} ThreadBody;

// Starts a thread that is new. `body` may be NULL. Throws OutOfMemoryError past the limit.
void thread_start(Context *context, Thread *thread, const ThreadBody *body);
// The limit counts platform threads and bound ones together.
#define MAX_THREAD_TASKS 4096

// Blocks the current task until every platform thread that is no daemon has ended, but for its own.
void await_last_thread(void);

// Prints who waits for whom, and exits with status 3.
_Noreturn void report_deadlock(void);
// Prints each live thread with its activity and stack.
void print_threads(void);
