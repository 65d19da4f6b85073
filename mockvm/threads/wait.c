#include "threads/wait.h"

#include "runtime/settings.h"
#include "runtime/witness.h"
#include "threads/carriers.h"
#include "threads/suspension.h"

// With -XX:+SpuriousWakeups, one wait in this many ends for no reason.
#define SPURIOUS_ODDS 4

static Vector watching_tasks; // those in block_until_change

// Whether the thread is in a callback, and its Wait still belongs to the operation that sent the
// event.
static bool is_shelvable(const Thread *self) {
    return self->shelf && !self->shelf->used;
}

bool wait_resumes(const Thread *self) {
    return self->wait.step && !is_shelvable(self);
}

bool wait_is_for_entry(const Wait *wait) {
    return wait->activity == ACTIVITY_ENTERING || wait->activity == ACTIVITY_REENTERING;
}

static void leave_queue(Wait *wait) {
    if (wait->queue) list_remove(wait->queue, &wait->link);
    wait->queue = NULL;
}

void wait_release(Thread *thread, Wake why) {
    ASSERT_BATON();
    Wait *wait = &thread->wait;
    if (wait->wake != WAKE_NONE || !wait->step) return;
    wait->wake = why;
    WITNESS(wait_released, &thread->context);
    timer_cancel(&wait->timer);
    // A contender counts as one until it owns the monitor.
    if (!wait_is_for_entry(wait)) leave_queue(wait);
    if (thread->resting) {
        thread->resting = false;
        schedule_virtual(thread);
    } else if (thread_task(thread)) {
        sched_wake(thread_task(thread));
    }
}

static void time_out(Timer *timer) {
    wait_release(CONTAINER_OF(timer, Thread, wait.timer), WAKE_TIMEOUT);
}

void wait_again(Thread *thread, List *queue) {
    Wait *wait = &thread->wait;
    wait->wake = WAKE_NONE;
    if (wait->queue != queue) {
        leave_queue(wait);
        if ((wait->queue = queue)) list_append(queue, &wait->link);
    }
    timer_cancel(&wait->timer);
    timer_set(&wait->timer, wait->deadline, time_out);
}

void wait_begin(Thread *self, Activity activity, Object *object, int64_t deadline, List *queue) {
    if (is_shelvable(self)) {
        wait_release(self, WAKE_SPURIOUS);
        leave_queue(&self->wait);
        self->shelf->wait = self->wait;
        self->shelf->used = true;
    }
    INVARIANT(!self->wait.queue && !self->wait.timer.place,
              "a thread leaves its queue and its timer before it begins another wait");
    self->wait = (Wait){.activity = activity,
                        .step = 1,
                        .timed = deadline != FOREVER,
                        .deadline = deadline,
                        .object = object};
    wait_again(self, queue);
    WITNESS(wait_began, &self->context);
    bool may_be_spurious = activity == ACTIVITY_PARKED || activity == ACTIVITY_WAITING;
    if (settings.spurious_wakeups && may_be_spurious && sched_random(SPURIOUS_ODDS) == 0)
        wait_release(self, WAKE_SPURIOUS);
}

bool wait_until_released(Thread *self) {
    if (self->wait.wake == WAKE_NONE && can_unmount(self)) {
        self->context.unmounting = true;
        return false;
    }
    bool takes_carrier = self->carrier && self->wait.activity == ACTIVITY_WAITING;
    if (takes_carrier) lend_carriers(1);
    while (self->wait.wake == WAKE_NONE)
        sched_block(FOREVER);
    if (takes_carrier) lend_carriers(-1);
    thread_checkpoint(self);
    return true;
}

Wake wait_end(Thread *self) {
    INVARIANT(self == thread_current() && self->wait.step, "a thread ends only its own wait");
    Wake why = self->wait.wake;
    WITNESS(wait_ended, &self->context);
    leave_queue(&self->wait);
    timer_cancel(&self->wait.timer);
    self->wait = (Wait){0};
    return why;
}

void shelf_open(Thread *self, Shelf *shelf) {
    *shelf = (Shelf){.unmounting = self->context.unmounting, .outer = self->shelf};
    self->shelf = shelf;
    self->context.unmounting = false;
}

void shelf_close(Thread *self) {
    const Shelf *shelf = self->shelf;
    if (shelf->used) self->wait = shelf->wait;
    self->context.unmounting = shelf->unmounting;
    self->shelf = shelf->outer;
}

void block_until_change(void) {
    vector_push(&watching_tasks, sched_current());
    sched_block(FOREVER);
    vector_remove(&watching_tasks, sched_current());
}

void announce_change(void) {
    FOR_EACH(Task, task, &watching_tasks) sched_wake(task);
}
