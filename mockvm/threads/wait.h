// The steps of a blocking operation. A virtual thread leaves its carrier by returning from the
// operation, which is run again when it has mounted. So each one has this form:
//
//     if (!wait_resumes(self)) wait_begin(self, ...);
//     if (!wait_until_released(self)) return;
//     wait_end(self);
#pragma once

#include "threads/thread.h"

// Where a wait is put aside when an agent's callback, in the middle of it, needs to wait too.
typedef struct Shelf {
    Wait wait;
    bool used, unmounting;
    struct Shelf *outer;
} Shelf;

bool wait_resumes(const Thread *self);
// `queue` may be NULL.
void wait_begin(Thread *self, Activity activity, Object *object, int64_t deadline, List *queue);
// False if the thread must unmount first.
bool wait_until_released(Thread *self);
// Goes back to waiting, in any queue.
void wait_again(Thread *thread, List *queue);
// Says what released it.
Wake wait_end(Thread *self);

// Lets the thread go on, unless something has already.
void wait_release(Thread *thread, Wake why);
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

// For the few waits of a task that no thread state shows: loop on the condition around the first,
// and call the second when it may have changed.
void block_until_change(void);
void announce_change(void);
