// Waiting: the steps that sleep, park, join, Object.wait and entering a monitor share.
//
// A thread has one Wait, which says what it is blocked in. Another thread or a timer "releases" the
// wait, and the thread itself ends it when it next runs. A platform thread, or a pinned virtual
// one, just blocks its pthread until then. A virtual thread that can unmount must free its
// carrier's C stack, so it returns from the operation, unfinished, with Context.unmounting set.
// When it has mounted again, the interpreter calls the same operation with the same arguments, and
// the Wait tells that it is to go on and not to start over. So each operation has this form:
//
//     if (!wait_resumes(self)) wait_begin(self, ...);
//     if (!wait_until_released(self)) return;
//     wait_end(self);
//
// Some events, such as MonitorContendedEnter, are sent in the middle of a wait. The agent's
// callback may call Java code that waits too, and so needs the thread's one Wait. The "shelf" is a
// place on the C stack where the outer wait is kept meanwhile. It is filled only if the callback
// does wait. The outer wait then leaves its queue and may miss a signal, so it counts as woken for
// no reason, and its operation looks at its condition again.
#pragma once

#include "threads/thread.h"

typedef struct Shelf {
    Wait wait;
    bool used;           // whether `wait` holds the outer wait
    bool unmounting;     // Context.unmounting of the outer operation
    struct Shelf *outer; // of the callback that this one is nested in
} Shelf;

// Whether the operation is being run again, in a wait that it has begun already.
bool wait_resumes(const Thread *self);
// `queue` may be NULL.
void wait_begin(Thread *self, Activity activity, Object *object, int64_t deadline, List *queue);
// False if the thread must unmount first. The operation then returns at once.
bool wait_until_released(Thread *self);
// Goes back to waiting, in any queue.
void wait_again(Thread *thread, List *queue);
// Says what released it.
Wake wait_end(Thread *self);

// Lets the thread go on. Only the first release of a wait counts.
void wait_release(Thread *thread, Wake why);
// Whether the thread is blocked at a monitor, on its way in or out of Object.wait.
bool wait_is_for_entry(const Wait *wait);

void shelf_open(Thread *self, Shelf *shelf);
void shelf_close(Thread *self);

// Sends an event in the middle of a wait. If the callback waits too, this wait wakes spuriously.
#define NOTIFY_IN_WAIT(self, event, ...)                  \
    do {                                                  \
        if (!vm_events.event) break;                      \
        Shelf shelf;                                      \
        shelf_open((self), &shelf);                       \
        vm_events.event(&(self)->context, ##__VA_ARGS__); \
        shelf_close(self);                                \
    } while (0)

// For waits inside the VM, which no thread state shows, such as that for a class's initializer. The
// waiter calls the first in a loop on its condition. Whoever may have changed that calls the
// second.
void block_until_change(void);
void announce_change(void);
