// Keeping threads from running. Only the holder of the baton runs, so any other thread is at a safe
// point already: it only has to stay there.
#pragma once

#include "threads/thread.h"

// A mounted virtual thread keeps its carrier. A suspended carrier lets its passenger run on, and
// halts when that unmounts. A thread that suspends itself halts at its next checkpoint.
void thread_suspend(Thread *thread);
void thread_resume(Thread *thread);

// Whether virtual threads are suspended as they start.
extern bool suspend_new_virtual_threads;

// Halts the current thread while it is suspended or another has stopped the world. Call it on each
// way into the VM and after each wait. `self` may be NULL.
void thread_checkpoint(Thread *self);

// No other thread passes a checkpoint in between, even if this one blocks. Pairs may nest.
void stop_world(Thread *self);
void resume_world(void);
// The part of a checkpoint that ignores suspension.
void await_world(void);
