#include "threads/monitor.h"

#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "runtime/witness.h"
#include "threads/blocking.h"
#include "threads/fault_points.h"
#include "threads/suspension.h"
#include "threads/wait.h"

enum { STEP_WAITING = 1, STEP_REENTERING };

static Monitor *monitor_of(Object *object) {
    if (!object->monitor) object->monitor = NEW(Monitor);
    return object->monitor;
}

bool monitor_is_owner(const Thread *thread, const Object *object) {
    return object->monitor && object->monitor->owner == thread;
}

// The "heir" of a free monitor is its first contender that is unmounted and not suspended. This
// wakes the contenders up to the heir, and says whether any come after it. Suspended ones that are
// unmounted go to the back, so that the next search need not pass them again.
static bool wake_up_to_heir(List *contenders) {
    const Link *last = contenders->last;
    for (Link *link = contenders->first, *next; link; link = next) {
        next = link == last ? NULL : link->next;
        Thread *thread = THREAD_OF_WAIT_LINK(link);
        bool is_unmounted = !thread_task(thread);
        if (!thread->suspended) {
            wait_release(thread, WAKE_SIGNAL);
            if (is_unmounted) return next != NULL;
        } else if (is_unmounted) {
            list_remove(contenders, link);
            list_append(contenders, link);
        }
    }
    return false;
}

// Of the unmounted contenders, only the heir is woken, or all would mount just to wait again. Every
// contender that blocks a pthread is woken, since it may occupy the carrier that the heir needs.
void monitor_wake_contenders(const Object *object) {
    if (!object->monitor || object->monitor->owner) return;
    fault_points.monitor_freed(object);
    List *contenders = &object->monitor->contenders;
    if (!wake_up_to_heir(contenders)) return;
    // The rest may be a million, and those with a task are quicker to find from the tasks' side.
    FOR_EACH_THREAD(platform, &platform_threads) {
        Thread *thread = platform->passenger ? platform->passenger : platform;
        if (thread->wait.queue == contenders && !thread->suspended)
            wait_release(thread, WAKE_SIGNAL);
    }
}

static void add_hold(Thread *self, Hold *hold) {
    Monitor *monitor = monitor_of(hold->object);
    INVARIANT(!monitor->owner || monitor->owner == self, "a monitor has one owner");
    monitor->owner = self;
    monitor->entries++;
    const Hold *last = self->holds.count ? self->holds.items[self->holds.count - 1] : NULL;
    hold->deepest = last && last->deepest > hold->frame_depth ? last->deepest : hold->frame_depth;
    vector_push(&self->holds, hold);
}

static Hold *remove_hold(Thread *self, uint32_t index) {
    Hold *hold = self->holds.items[index];
    vector_remove_at(&self->holds, index);
    Monitor *monitor = hold->object->monitor;
    if (--monitor->entries > 0) return hold;
    monitor->owner = NULL;
    if (monitor->contenders.first || monitor->waiters.first) {
        WITNESS(monitor_freed, &self->context, hold->object);
        monitor_wake_contenders(hold->object);
    } else {
        free(monitor);
        hold->object->monitor = NULL;
    }
    return hold;
}

static bool is_available(const Thread *self, const Object *object) {
    return !object->monitor || !object->monitor->owner || object->monitor->owner == self;
}

// False if the thread must unmount first.
static bool contend(Thread *self, Object *object) {
    while (self->suspended || !is_available(self, object)) {
        if (is_available(self, object)) {
            thread_checkpoint(self);
            if (is_available(self, object)) break;
        }
        wait_again(self, &monitor_of(object)->contenders);
        if (!wait_until_released(self)) return false;
    }
    return true;
}

static bool enter(Thread *self, Object *object, int frame_depth, bool announced) {
    bool resumes = wait_resumes(self), contended = resumes || !is_available(self, object);
    if (contended && !resumes) {
        wait_begin(self, ACTIVITY_ENTERING, object, FOREVER, &object->monitor->contenders);
        if (announced) NOTIFY_IN_WAIT(self, monitor_contended_enter, object);
    }
    if (contended) {
        if (!contend(self, object)) return false;
        wait_end(self);
    }
    add_hold(self, must_copy(&(Hold){.object = object, .frame_depth = frame_depth}, sizeof(Hold)));
    if (contended && announced) NOTIFY(monitor_contended_entered, &self->context, object);
    return true;
}

static bool enter_from_frame(Context *context, Object *object) {
    return enter(thread_of_context(context), object, context->top->depth, true);
}

void monitor_enter_from_native(Thread *self, Object *object) {
    HOLD(&self->context, object);
    self->context.pins++;
    enter(self, object, 0, true);
    self->context.pins--;
}

void monitor_enter_quietly(Thread *self, Object *object) {
    enter(self, object, 0, false);
}

// Gives up the newest entry that this frame made, or else the newest of all.
static bool leave(Thread *self, const Object *object, int frame_depth) {
    int found = -1;
    for (uint32_t i = self->holds.count; i-- > 0;) {
        const Hold *hold = self->holds.items[i];
        if (hold->object != object) continue;
        if (found < 0 || hold->frame_depth == frame_depth) found = i;
        if (hold->frame_depth == frame_depth) break;
    }
    if (found >= 0) free(remove_hold(self, found));
    return found >= 0;
}

bool monitor_exit(Thread *self, Object *object) {
    return leave(self, object, 0);
}

static bool exit_from_frame(Context *context, Object *object) {
    return leave(thread_of_context(context), object, context->top->depth);
}

static void release_frame_monitors(Context *context, Frame *frame) {
    Thread *self = thread_of_context(context);
    for (uint32_t i = self->holds.count; i-- > 0;) {
        const Hold *hold = self->holds.items[i];
        if (hold->deepest < frame->depth) return;
        if (hold->frame_depth == frame->depth) free(remove_hold(self, i));
    }
}

void monitor_release_all(Thread *self) {
    while (self->holds.count)
        free(remove_hold(self, self->holds.count - 1));
}

static void forget_dead_of(const List *threads) {
    FOR_EACH_THREAD(thread, threads) {
        for (uint32_t i = thread->holds.count; i-- > 0;) {
            if (!((Hold *)thread->holds.items[i])->object->marked) free(remove_hold(thread, i));
        }
    }
}

static void forget_dead_monitors(void) {
    if (!settings.choices.jni_monitors_weak) return;
    forget_dead_of(&platform_threads);
    forget_dead_of(&virtual_threads);
}

static void turn_to_reentry(Thread *thread, Wake outcome) {
    Wait *wait = &thread->wait;
    wait->activity = ACTIVITY_REENTERING;
    wait->outcome = outcome;
    wait->timed = false;
    wait->deadline = FOREVER;
    wait_again(thread, &monitor_of(wait->object)->contenders);
    WITNESS(turned_to_reentry, &thread->context);
}

void monitor_notify(Object *object, bool all) {
    List *waiters = &object->monitor->waiters;
    while (waiters->first) {
        turn_to_reentry(THREAD_OF_WAIT_LINK(waiters->first), WAKE_SIGNAL);
        if (!all) return;
    }
}

bool require_owner(Thread *self, const Object *object) {
    if (monitor_is_owner(self, object)) return true;
    throw_new(&self->context, "java/lang/IllegalMonitorStateException",
              "current thread is not owner");
    return false;
}

static bool begin_waiting(Thread *self, Object *object, int64_t millis) {
    if (!require_owner(self, object)) return false;
    NOTIFY(monitor_wait, &self->context, object, millis);
    if (!require_owner(self, object)) return false;
    if (must_not_block(self)) {
        NOTIFY(monitor_waited, &self->context, object, false);
        throw_if_interrupted(self, NULL);
        return false;
    }
    wait_begin(self, ACTIVITY_WAITING, object, deadline_after(millis_to_nanos(millis)),
               &object->monitor->waiters);
    for (uint32_t i = 0; i < self->holds.count;) {
        if (((Hold *)self->holds.items[i])->object == object) {
            vector_push(&self->wait.holds, remove_hold(self, i));
        } else {
            i++;
        }
    }
    return true;
}

void monitor_wait(Thread *self, Object *object, int64_t millis) {
    Wait *wait = &self->wait;
    if (!wait_resumes(self) && !begin_waiting(self, object, millis)) return;
    if (wait->step == STEP_WAITING) {
        if (!wait_until_released(self)) return;
        if (wait->activity == ACTIVITY_WAITING) turn_to_reentry(self, wait->wake);
        wait->step = STEP_REENTERING;
        // This thread may be the heir. The others must not wait for its callback, which may take
        // long.
        if (vm_events.monitor_waited) monitor_wake_contenders(object);
        NOTIFY_IN_WAIT(self, monitor_waited, object, wait->outcome == WAKE_TIMEOUT);
    }
    if (!contend(self, object)) return;
    FOR_EACH(Hold, hold, &wait->holds) add_hold(self, hold);
    vector_clear(&wait->holds);
    // A notification is never lost to an interrupt: the status stays set.
    bool was_notified = wait->outcome == WAKE_SIGNAL;
    wait_end(self);
    if (!was_notified) throw_if_interrupted(self, NULL);
}

void monitors_install(void) {
    vm_hooks.monitor_enter = enter_from_frame;
    vm_hooks.monitor_exit = exit_from_frame;
    vm_hooks.release_frame_monitors = release_frame_monitors;
    vm_hooks.forget_dead_monitors = forget_dead_monitors;
}
