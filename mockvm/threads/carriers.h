// The scheduler of virtual threads. It reads jdk.virtualThreadScheduler.parallelism and
// maxPoolSize.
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
