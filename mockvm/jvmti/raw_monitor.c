// The Raw Monitor functions. They need only a task, so they work before any Java thread exists.
#include "jvmti/functions.h"
#include "threads/suspension.h"

typedef struct {
    Symbol name;
    const void *owner; // as `caller` gives it
    uint64_t entries;
    List contenders, waiters; // of Sleeper
} RawMonitor;

// A blocked caller. It lives on that caller's C stack.
typedef struct {
    Link link;
    Task *task;
    bool queued;
} Sleeper;

// An id is a place in this vector, which is never used again, so a stale id is told from a good
// one.
static Vector raw_monitors;
#define FIRST_ID ((uintptr_t)0x7a3d0000)

static RawMonitor *find(jrawMonitorID id) {
    uintptr_t place = (uintptr_t)id - FIRST_ID;
    return place < raw_monitors.count ? raw_monitors.items[place] : NULL;
}

// A platform thread goes by its task, which makes the main thread the owner of whatever was entered
// in Agent_OnLoad. A virtual thread goes by itself, since it may end without having left a monitor.
static const void *caller(void) {
    const Thread *self = thread_current();
    return self && self->is_virtual ? (const void *)self : sched_current();
}

// A virtual owner keeps its carrier: if it unmounted, its contenders could block all the carriers.
static void pin_caller(int change) {
    Thread *self = thread_current();
    if (self && self->is_virtual) self->context.pins += change;
}

static jvmtiError get_owned(jrawMonitorID id, RawMonitor **monitor) {
    *monitor = find(id);
    if (!*monitor) return JVMTI_ERROR_INVALID_MONITOR;
    return (*monitor)->owner == caller() ? JVMTI_ERROR_NONE : JVMTI_ERROR_NOT_MONITOR_OWNER;
}

static void join_queue(List *queue, Sleeper *sleeper) {
    *sleeper = (Sleeper){.task = sched_current(), .queued = true};
    list_append(queue, &sleeper->link);
}

static void wake_first(List *queue) {
    Link *link = list_take(queue);
    if (!link) return;
    Sleeper *sleeper = CONTAINER_OF(link, Sleeper, link);
    sleeper->queued = false;
    sched_wake(sleeper->task);
}

static void wake_all(List *queue) {
    while (queue->first)
        wake_first(queue);
}

// Every contender is woken, since the first might be suspended; the seed picks the winner.
static void release(RawMonitor *monitor) {
    monitor->owner = NULL;
    monitor->entries = 0;
    pin_caller(-1);
    wake_all(&monitor->contenders);
}

static bool block_at(const Obstacle *obstacle, int64_t deadline) {
    Thread *self = thread_current();
    if (self) self->obstacle = obstacle;
    bool in_time = sched_block(deadline);
    if (self) self->obstacle = NULL;
    return in_time;
}

// Goes by the id, because the monitor may be destroyed whenever the caller blocks.
static jvmtiError acquire(jrawMonitorID id, uint64_t entries) {
    for (;;) {
        // A suspended thread halts without the monitor, or its debugger could never have it.
        Thread *self = thread_current();
        if (self && self->suspended) thread_checkpoint(self);
        RawMonitor *monitor = find(id);
        if (!monitor) return JVMTI_ERROR_INVALID_MONITOR;
        if (!monitor->owner) {
            monitor->owner = caller();
            monitor->entries = entries;
            pin_caller(1);
            return JVMTI_ERROR_NONE;
        }
        Sleeper sleeper;
        join_queue(&monitor->contenders, &sleeper);
        Obstacle obstacle = {"is blocked at the raw monitor", monitor->name, monitor->owner};
        while (sleeper.queued)
            block_at(&obstacle, FOREVER);
    }
}

jvmtiError jvmti_CreateRawMonitor(Env *env UNUSED, const char *name, jrawMonitorID *monitor_ptr) {
    *monitor_ptr = (jrawMonitorID)(FIRST_ID + raw_monitors.count);
    vector_push(&raw_monitors, must_copy(&(RawMonitor){.name = symbol_format("\"%s\"", name)},
                                         sizeof(RawMonitor)));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_DestroyRawMonitor(Env *env UNUSED, jrawMonitorID monitor) {
    RawMonitor *doomed = find(monitor);
    if (!doomed) return JVMTI_ERROR_INVALID_MONITOR;
    if (doomed->owner && doomed->owner != caller()) return JVMTI_ERROR_NOT_MONITOR_OWNER;
    if (doomed->owner) release(doomed);
    // Those that are blocked on it come back with INVALID_MONITOR.
    wake_all(&doomed->contenders);
    wake_all(&doomed->waiters);
    raw_monitors.items[(uintptr_t)monitor - FIRST_ID] = NULL;
    free(doomed);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorEnter(Env *env UNUSED, jrawMonitorID monitor) {
    RawMonitor *owned = NULL;
    if (get_owned(monitor, &owned) != JVMTI_ERROR_NONE) return acquire(monitor, 1);
    owned->entries++;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorExit(Env *env UNUSED, jrawMonitorID monitor) {
    RawMonitor *owned = NULL;
    TRY(get_owned(monitor, &owned));
    if (--owned->entries == 0) release(owned);
    return JVMTI_ERROR_NONE;
}

// A notification wins over an interrupt, whose status then stays set, so that neither is lost.
static jvmtiError await_notification(RawMonitor *monitor, int64_t deadline) {
    Thread *self = thread_current();
    Sleeper sleeper;
    join_queue(&monitor->waiters, &sleeper);
    Obstacle obstacle = {"waits on the raw monitor", monitor->name, NULL};
    for (bool in_time = true; sleeper.queued; in_time = block_at(&obstacle, deadline)) {
        bool interrupted = self && self->object && thread_take_interrupt(self);
        if (interrupted || !in_time) {
            list_remove(&monitor->waiters, &sleeper.link);
            return interrupted ? JVMTI_ERROR_INTERRUPT : JVMTI_ERROR_NONE;
        }
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorWait(Env *env UNUSED, jrawMonitorID monitor, jlong millis) {
    RawMonitor *owned = NULL;
    TRY(get_owned(monitor, &owned));
    uint64_t entries = owned->entries;
    release(owned);
    // Agents pass -1 as well as 0 for no timeout.
    int64_t deadline = millis > 0 ? clock_after(millis_to_nanos(millis)) : FOREVER;
    jvmtiError outcome = await_notification(owned, deadline);
    TRY(acquire(monitor, entries));
    return outcome;
}

jvmtiError jvmti_RawMonitorNotify(Env *env UNUSED, jrawMonitorID monitor) {
    RawMonitor *owned = NULL;
    TRY(get_owned(monitor, &owned));
    wake_first(&owned->waiters);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RawMonitorNotifyAll(Env *env UNUSED, jrawMonitorID monitor) {
    RawMonitor *owned = NULL;
    TRY(get_owned(monitor, &owned));
    wake_all(&owned->waiters);
    return JVMTI_ERROR_NONE;
}
