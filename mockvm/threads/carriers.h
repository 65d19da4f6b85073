// Mounting: how virtual threads get to run.
//
// A virtual thread has no pthread. Its frames are on the C heap, so any "carrier", a platform
// thread of a small pool, can run them. The virtual thread is then "mounted", and is that carrier's
// "passenger". Each carrier loops in `carry`: it takes a thread from the run queue, mounts it, and
// interprets its frames until it ends or must wait (see wait.h). Then it unmounts it, which copies
// nothing. An unmounted thread "rests" outside the queue until its wait is released.
//
// A thread is "pinned" while C code below its top frame needs the carrier's C stack, as a native
// method or an agent's callback does. It cannot unmount then, and its carrier blocks with it.
//
// Mounting and unmounting each pass a switch point half-way, so that agents on other threads meet a
// thread in transition, as they can on a real VM. The pool's size follows the properties
// jdk.virtualThreadScheduler.parallelism and maxPoolSize.
#pragma once

#include "threads/thread.h"

// Queues an unmounted thread for a carrier, unless it is suspended.
void schedule_virtual(Thread *thread);
// Finds or starts a carrier if a thread is queued.
void signal_carriers(void);
// False for a platform thread, a bound one and a pinned one.
bool can_unmount(const Thread *self);
// Lets the pool grow while a pinned thread is in Object.wait, as the JDK's does.
void lend_carriers(int change);

// CarrierThread.carry, which never returns.
Value carry(Context *context, Value *arguments);
