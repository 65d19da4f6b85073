// Java monitors.
#pragma once

#include "threads/thread.h"

typedef struct Monitor {
    Thread *owner;
    uint32_t entries;
    List contenders; // by wait.link: ACTIVITY_ENTERING and ACTIVITY_REENTERING
    List waiters;    // by wait.link: ACTIVITY_WAITING
} Monitor;

// One entry of a monitor.
typedef struct {
    Object *object;
    uint16_t frame_depth; // Frame.depth of the frame that entered; 0 for JNI's MonitorEnter
} Hold;

#define THREAD_OF_WAIT_LINK(at) CONTAINER_OF(at, Thread, wait.link)

// For JNI. The thread is pinned, so it returns as the owner.
void monitor_enter_from_native(Thread *self, Object *object);
// False if the thread is not the owner.
bool monitor_exit(Thread *self, Object *object);
bool monitor_is_owner(const Thread *thread, const Object *object);
