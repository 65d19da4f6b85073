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
    int32_t frame_depth; // Frame.depth of the frame that entered; 0 for JNI's MonitorEnter
    int32_t deepest;     // no hold of the thread, up to this one, has a greater frame_depth
} Hold;

#define THREAD_OF_WAIT_LINK(at) CONTAINER_OF(at, Thread, wait.link)

// For JNI. The thread is pinned, so it returns as the owner.
void monitor_enter_from_native(Thread *self, Object *object);
// False if the thread is not the owner.
bool monitor_exit(Thread *self, Object *object);
bool monitor_is_owner(const Thread *thread, const Object *object);
// Throws IllegalMonitorStateException, and is then false.
bool require_owner(Thread *self, const Object *object);
// Object.wait, as wait.h lays it out.
void monitor_wait(Thread *self, Object *object, int64_t millis);
// The caller owns the monitor.
void monitor_notify(Object *object, bool all);

// For the rest of this layer.
void monitors_install(void);
void monitor_enter_quietly(Thread *self, Object *object);
void monitor_release_all(Thread *self);
void monitor_wake_contenders(const Object *object);
