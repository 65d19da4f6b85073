#include "threads/blocking.h"

#include "runtime/exceptions.h"
#include "runtime/settings.h"
#include "threads/carriers.h"
#include "threads/suspension.h"
#include "threads/wait.h"

// A timeout past the end of the clock must not become FOREVER, or the thread would show as untimed.
int64_t deadline_after(int64_t nanos) {
    if (nanos == 0) return FOREVER;
    int64_t deadline = clock_after(nanos);
    return deadline == FOREVER ? FOREVER - 1 : deadline;
}

bool must_not_block(const Thread *self) {
    const Context *context = &self->context;
    return thread_is_interrupted(self) ||
           (context->stop && context_depth(context) <= context->stop_depth);
}

void throw_if_interrupted(Thread *self, const char *message) {
    if (!thread_take_interrupt(self)) return;
    throw_new(&self->context, "java/lang/InterruptedException", message ? "%s" : NULL, message);
}

// For the waits that must not end spuriously. `other` is the thread to join, or NULL.
static bool wait_for_good_reason(Thread *self, Thread *other) {
    while (wait_until_released(self)) {
        bool other_ended = other && other->life == THREAD_TERMINATED;
        if (self->wait.wake != WAKE_SPURIOUS || other_ended || must_not_block(self))
            return wait_end(self);
        wait_again(self, other ? &other->joiners : NULL);
    }
    return false;
}

void thread_sleep(Thread *self, int64_t nanos) {
    if (!wait_resumes(self) && nanos > 0 && !must_not_block(self)) {
        wait_begin(self, ACTIVITY_SLEEPING, NULL, deadline_after(nanos), NULL);
    }
    if (wait_resumes(self) && !wait_for_good_reason(self, NULL)) return;
    throw_if_interrupted(self, self->is_virtual ? NULL : "sleep interrupted");
}

void thread_join(Thread *self, Thread *other, int64_t nanos) {
    if (!wait_resumes(self) && other->life == THREAD_ALIVE && !must_not_block(self)) {
        wait_begin(self, ACTIVITY_JOINING, other->object, deadline_after(nanos), &other->joiners);
    }
    if (wait_resumes(self) && !wait_for_good_reason(self, other)) return;
    if (other->life == THREAD_ALIVE) throw_if_interrupted(self, NULL);
}

void thread_park(Thread *self, int64_t nanos) {
    if (!wait_resumes(self) && !self->permit && !must_not_block(self)) {
        wait_begin(self, ACTIVITY_PARKED, NULL, deadline_after(nanos), NULL);
    }
    if (wait_resumes(self)) {
        if (!wait_until_released(self)) return;
        wait_end(self);
    }
    self->permit = false;
}

void thread_unpark(Thread *thread) {
    if (thread->life != THREAD_ALIVE) return;
    thread->permit = true;
    if (thread->wait.activity == ACTIVITY_PARKED) wait_release(thread, WAKE_SIGNAL);
}

void thread_yield(Thread *self) {
    if (wait_resumes(self)) {
        wait_end(self);
        return;
    }
    sched_give_way();
    thread_checkpoint(self);
    if (!can_unmount(self)) return;
    wait_begin(self, ACTIVITY_RUNNING, NULL, FOREVER, NULL);
    wait_release(self, WAKE_SIGNAL);
    self->context.unmounting = true;
}
