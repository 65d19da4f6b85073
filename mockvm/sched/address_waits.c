// Tasks that wait for a mutex or a condition variable of native code, by its address. That works
// only while whoever could wake them has the baton. Otherwise they are woken, and wait again in
// libc.
#include "sched/internal.h"
#include "util/vector.h"

static Vector waiters; // of Task, oldest first
static atomic_bool has_waiters, has_strangers;

static bool wakers_have_baton(void) {
    return sched_is_reproducible() && !has_strangers;
}

void address_set_strangers(bool present) {
    has_strangers = present;
}

bool address_has_waiters(void) {
    return has_waiters;
}

bool address_can_wait(const Task *task) {
    return !task->released && wakers_have_baton();
}

bool address_wait(Task *task, const void *address, int64_t deadline) {
    task->awaited = address;
    vector_push(&waiters, task);
    has_waiters = true;
    bool in_time = sched_block(deadline);
    if (task->released) return true;
    task->awaited = NULL;
    vector_remove(&waiters, task);
    has_waiters = waiters.count > 0;
    return in_time;
}

void address_wake(const void *address, bool all) {
    FOR_EACH(Task, task, &waiters) {
        if (task->awaited != address || !task->blocked) continue;
        sched_wake(task);
        if (!all) return;
    }
}

bool address_waits_must_end(void) {
    return waiters.count && !wakers_have_baton();
}

void address_review_waits(void) {
    if (!address_waits_must_end()) return;
    FOR_EACH(Task, task, &waiters) sched_wake(task);
}
