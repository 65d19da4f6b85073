// Java threads. A platform thread is a task. A virtual thread is only data, which a carrier runs.
//
// Under the choice virtual-threads-bound, a virtual thread is "bound": it is a task, which starts,
// blocks and ends as a platform thread's does. It has no carrier, and counts as MOUNTED all its
// life, since its stack never leaves its task. In all else it is a virtual thread like any other.
#pragma once

#include "runtime/context.h"
#include "sched/sched.h"
#include "util/list.h"

typedef enum { THREAD_NEW, THREAD_ALIVE, THREAD_TERMINATED } Life;

typedef enum {
    ACTIVITY_RUNNING, // or ready to
    ACTIVITY_SLEEPING,
    ACTIVITY_PARKED,     // also an idle carrier
    ACTIVITY_JOINING,    // a virtual thread; looks parked
    ACTIVITY_WAITING,    // in Object.wait
    ACTIVITY_REENTERING, // blocked on its way out of Object.wait
    ACTIVITY_ENTERING,   // blocked at a monitor
    ACTIVITY_CARRYING,   // a carrier with a passenger; looks waiting, for no stated reason
} Activity;

typedef enum {
    WAKE_NONE,
    WAKE_SIGNAL,
    WAKE_TIMEOUT,
    WAKE_INTERRUPT,
    WAKE_STOP,
    WAKE_SPURIOUS
} Wake;

// What a thread is blocked in. It lasts until the thread itself runs again, so a suspended thread
// keeps its activity, except that a notified one is REENTERING at once.
typedef struct {
    uint8_t activity;
    uint8_t wake;
    uint8_t step;    // how far the operation has come, for when it is run again
    uint8_t outcome; // of Object.wait: the Wake that ended the waiting
    bool timed;
    int64_t deadline;
    Object *object; // the monitor's, or the thread to join
    List *queue;    // the one that `link` is in
    Link link;
    Timer timer;
    Vector holds;   // given up for Object.wait
    void *recorded; // the recorder's
} Wait;

// For thread dumps: what blocks a thread inside the VM, where Java sees it as running.
typedef struct {
    const char *verb, *name;
    const void *owner; // a Thread, a Task or NULL
} Obstacle;

// Mounting and unmounting take steps, between which other threads run. The stack is whole in each.
typedef enum { UNMOUNTED, MOUNTING, MOUNTED, UNMOUNTING } Mount;

typedef struct Thread {
    Context context; // first: see thread_of_context
    Object *object;
    uint8_t life, mount;
    bool is_virtual, is_carrier, is_daemon;
    bool is_agent; // started by RunAgentThread: in no group, and hidden from Java
    bool suspended;
    bool permit;      // of LockSupport.park
    bool queued;      // for a carrier
    bool resting;     // unmounted until its wait is released
    uint8_t at_event; // the number of the innermost JVMTI event that it is in a callback of, or 0
    Task *task;       // of a platform thread or a bound one
    struct Thread *carrier, *passenger;
    Wait wait;
    const Obstacle *obstacle; // on its C stack, or NULL
    struct Shelf *shelf;      // see wait.h
    Vector holds;             // of Hold: its entries of monitors, oldest first
    List joiners;
    Link life_link, run_link;
    int64_t cpu_nanos;      // of a virtual thread, up to its last unmount
    void *local_references; // the JNI layer's
    void *agent_data;       // the JVMTI layer's
    void *recorded;         // the recorder's
} Thread;

// The live threads in the order of starting, by life_link. Carriers are platform threads.
extern List platform_threads, virtual_threads;

#define FOR_EACH_THREAD(thread, list)                                 \
    for (Thread *thread = thread_of_life_link((list)->first); thread; \
         thread = thread_of_life_link(thread->life_link.next))

static inline Thread *thread_of_life_link(Link *link) {
    return link ? CONTAINER_OF(link, Thread, life_link) : NULL;
}

static inline Thread *thread_of_context(Context *context) {
    return (Thread *)context;
}

static inline bool thread_is_bound(const Thread *thread) {
    return thread->is_virtual && thread->task;
}

// NULL unless the object is a java.lang.Thread. The structure lives as long as the object.
Thread *thread_of(Object *object);
// The passenger on a carrier. NULL on a pthread that is not attached, and before the VM starts.
Thread *thread_current(void);
// The task that it runs on: NULL for an unmounted virtual thread, and for one that is not alive.
Task *thread_task(const Thread *thread);
// Whether it is running an agent's or a JNI method's code now.
bool thread_is_in_native(const Thread *thread);
int64_t thread_id(const Thread *thread);
// The caller frees it.
char *thread_name(const Thread *thread);
int64_t thread_cpu_nanos(const Thread *thread);

bool thread_is_interrupted(const Thread *thread);
// Clears the status, and says what it was.
bool thread_take_interrupt(Thread *thread);
// Also wakes the thread's task, for waits outside this layer that watch the status.
void thread_interrupt(Thread *thread);
// Makes the thread throw the exception, and ends its sleep, park, join or wait.
void thread_stop(Thread *thread, Object *exception);
