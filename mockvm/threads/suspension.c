#include "threads/suspension.h"

#include "runtime/witness.h"
#include "threads/carriers.h"
#include "threads/fault_points.h"
#include "threads/monitor.h"
#include "threads/wait.h"

bool suspend_new_virtual_threads;

static Task *world_stopper;
static int world_stops;

// A queued virtual thread may have been counting on this carrier, and a free monitor on this
// contender. Now that the thread is suspended or resumed, they must choose again.
static void reconsider(Thread *thread) {
    fault_points.suspension_changed(thread);
    if (thread->is_carrier) signal_carriers();
    if (wait_is_for_entry(&thread->wait)) monitor_wake_contenders(thread->wait.object);
}

void thread_suspend(Thread *thread) {
    thread->suspended = true;
    WITNESS(suspension_changed, &thread->context);
    reconsider(thread);
}

void thread_resume(Thread *thread) {
    thread->suspended = false;
    WITNESS(suspension_changed, &thread->context);
    if (thread_task(thread)) {
        sched_wake(thread_task(thread));
    } else if (thread->life == THREAD_ALIVE && !thread->resting) {
        schedule_virtual(thread);
    }
    reconsider(thread);
}

static bool is_world_stopped_by_another(void) {
    return world_stopper && world_stopper != sched_current();
}

void await_world(void) {
    while (is_world_stopped_by_another())
        block_until_change();
}

void thread_checkpoint(Thread *self) {
    // The one that stopped the world goes on even if it is suspended, or nobody could resume it.
    while (self && (world_stopper ? is_world_stopped_by_another() : self->suspended)) {
        if (world_stopper) {
            block_until_change();
        } else {
            sched_block(FOREVER);
        }
    }
}

void stop_world(Thread *self UNUSED) {
    await_world();
    world_stopper = sched_current();
    world_stops++;
}

void resume_world(void) {
    INVARIANT(world_stopper == sched_current(), "the task that stopped the world resumes it");
    if (--world_stops > 0) return;
    world_stopper = NULL;
    announce_change();
}
