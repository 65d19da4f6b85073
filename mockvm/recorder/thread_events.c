// An event is charged to the thread that it is about, whoever does the work: a parent starts its
// child, a carrier mounts its passenger, a notifier ends a wait, and any thread may run a timer.
#include "recorder/event.h"
#include "recorder/sources.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/settings.h"
#include "runtime/witness.h"
#include "threads/carriers.h"
#include "threads/monitor.h"
#include "threads/wait.h"

// A wait under way. The object may be collected before it ends, so this has what is needed of it.
typedef struct {
    Activity activity;
    int64_t start, timeout;
    const Class *class;
    int64_t address;
    Identity *last_owner;
    const char *pinned_reason;
} Span;

static const struct {
    const char *activity, *operation;
} names[] = {
    [ACTIVITY_SLEEPING] = {"sleeping", "Thread.sleep"},
    [ACTIVITY_PARKED] = {"parked", "LockSupport.park"},
    [ACTIVITY_JOINING] = {"joining", "Thread.join"},
    [ACTIVITY_WAITING] = {"waiting", "Object.wait"},
    [ACTIVITY_REENTERING] = {"blocked", "Contended monitor enter"},
    [ACTIVITY_ENTERING] = {"blocked", "Contended monitor enter"},
};

static Identity *identity_in(Context *context) {
    return identity_of(thread_of_context(context));
}

static void carrier_needed(Context *carrier, Context *passenger) {
    identity_set_parent(thread_of_context(carrier), identity_in(passenger));
}

static void suspension_changed(Context *context) {
    RECORD(SUSPENSION, .thread = identity_in(context),
           .fields = {{.number = thread_of_context(context)->suspended},
                      {.thread = current_identity()}});
}

static void started(Context *context) {
    Thread *thread = thread_of_context(context), *starter = thread_current();
    Identity *child = identity_of(thread);
    const Frame *stack = NULL;
    if (starter && starter != thread) {
        child->parent = identity_of(starter);
        stack = starter->context.top;
    }
    Datum subject = {.thread = child};
    if (thread->is_virtual) subject.number = child->java_id;
    record_event(
        thread->is_virtual ? TYPE_VIRTUAL_START : TYPE_THREAD_START,
        &(Event){.thread = child, .stack = stack, .fields = {subject, {.thread = child->parent}}});
    // It has been running without a name.
    if (starter == thread) RECORD(SWITCH, .thread = child);
}

static void ended(Context *context) {
    Identity *thread = identity_in(context);
    if (!thread) return;
    if (thread->is_virtual) {
        RECORD(VIRTUAL_END, .thread = thread, .fields = {{.number = thread->java_id}});
    } else {
        RECORD(THREAD_END, .thread = thread, .fields = {{.thread = thread}});
    }
}

static void mount_stepped(Context *context, Context *carrier) {
    static const char *const steps[] = {[UNMOUNTED] = "unmounted",
                                        [MOUNTING] = "mounting",
                                        [MOUNTED] = "mounted",
                                        [UNMOUNTING] = "unmounting"};
    RECORD(MOUNT, .thread = identity_in(context),
           .fields = {{.text = steps[thread_of_context(context)->mount]},
                      {.thread = identity_in(carrier)}});
}

static Object *object_of_wait(const Thread *thread) {
    static const Field *blocker;
    if (thread->wait.activity != ACTIVITY_PARKED || !thread->object) return thread->wait.object;
    if (!blocker) blocker = library_field(library.thread, "parkBlocker", OBJECT_TYPE);
    return field_value(blocker, thread->object)->ref;
}

static Thread *awaited_by(const Wait *wait) {
    if (wait->activity == ACTIVITY_JOINING) return thread_of(wait->object);
    return wait_is_for_entry(wait) ? wait->object->monitor->owner : NULL;
}

static const char *pinned_reason(const Thread *thread) {
    // A bound thread is not pinned: it has no carrier to keep from others.
    if (!thread->is_virtual || thread_is_bound(thread) || can_unmount(thread)) return NULL;
    return thread->context.pins ? "Native or VM frame on stack" : "Monitor held or wanted";
}

// The JDK's events are written when a wait ends, which in a deadlock it never does. So its start is
// an event too.
static void wait_began(Context *context) {
    Thread *thread = thread_of_context(context);
    Wait *wait = &thread->wait;
    if (wait->activity == ACTIVITY_RUNNING) return; // a yield
    const Object *object = object_of_wait(thread);
    Span span = {.activity = wait->activity,
                 .start = clock_now(),
                 .timeout = wait->timed ? wait->deadline - clock_now() : NO_TIME,
                 .class = object ? object->class : NULL,
                 .address = object ? object->serial : 0,
                 .pinned_reason = pinned_reason(thread)};
    wait->recorded = must_copy(&span, sizeof span);
    RECORD(WAIT_START, .thread = identity_of(thread), .stack = context->top,
           .fields = {{.text = names[span.activity].activity},
                      {.class = span.class},
                      {.number = span.address},
                      {.thread = identity_of(awaited_by(wait))},
                      {.text = span.pinned_reason}});
}

// `notifier` and `timed_out` are for Object.wait.
static void end_span(Thread *thread, Identity *notifier, bool timed_out) {
    Span *span = thread->wait.recorded;
    if (!span) return;
    Datum class = {.class = span->class}, address = {.number = span->address};
    Datum timeout = {.number = span->timeout};
#define RECORD_SPAN(type, ...)                                                \
    RECORD(type, .thread = identity_of(thread), .stack = thread->context.top, \
           .start = span->start, .fields = {__VA_ARGS__})
    switch (span->activity) {
    case ACTIVITY_SLEEPING: RECORD_SPAN(SLEEP, timeout); break;
    case ACTIVITY_PARKED:
    case ACTIVITY_JOINING: RECORD_SPAN(PARK, class, timeout, {.number = NO_TIME}, address); break;
    case ACTIVITY_WAITING:
        if (span->timeout == NO_TIME) timeout.number = 0;
        RECORD_SPAN(MONITOR_WAIT, class, {.thread = notifier}, timeout, {.number = timed_out},
                    address);
        break;
    default: RECORD_SPAN(MONITOR_ENTER, class, {.thread = span->last_owner}, address);
    }
    if (span->pinned_reason) {
        RECORD_SPAN(PINNED, {.text = names[span->activity].operation},
                    {.text = span->pinned_reason}, {.thread = identity_of(thread->carrier)});
    }
#undef RECORD_SPAN
    free(span);
    thread->wait.recorded = NULL;
}

static void wait_ended(Context *context) {
    end_span(thread_of_context(context), NULL, false);
}

static void record_wake(Context *context, const char *reason, Identity *by) {
    RECORD(WAKE, .thread = identity_in(context), .fields = {{.text = reason}, {.thread = by}});
}

static void wait_released(Context *context) {
    static const char *const reasons[] = {[WAKE_SIGNAL] = "signal",
                                          [WAKE_TIMEOUT] = "timeout",
                                          [WAKE_INTERRUPT] = "interrupt",
                                          [WAKE_STOP] = "stop",
                                          [WAKE_SPURIOUS] = "spurious"};
    const Thread *thread = thread_of_context(context);
    Wake why = thread->wait.wake;
    // An idle carrier may be woken from a timer too, and then the current thread has no part in it.
    bool is_by_nobody = why == WAKE_TIMEOUT || why == WAKE_SPURIOUS || thread->is_carrier;
    if (thread->wait.recorded)
        record_wake(context, reasons[why], is_by_nobody ? NULL : current_identity());
}

static void turned_to_reentry(Context *context) {
    Thread *thread = thread_of_context(context);
    Identity *notifier = thread == thread_current() ? NULL : current_identity();
    if (notifier) record_wake(context, "notify", notifier);
    end_span(thread, notifier, thread->wait.outcome == WAKE_TIMEOUT);
    if (awaited_by(&thread->wait)) wait_began(context);
}

static void monitor_freed(Context *owner, const Object *object) {
    FOR_EACH_LINK(link, &object->monitor->contenders) {
        Span *span = THREAD_OF_WAIT_LINK(link)->wait.recorded;
        if (span) span->last_owner = identity_in(owner);
    }
}

static void collected(Context *context, int64_t start) {
    static int64_t count;
    Datum pause = {.number = clock_now() - start};
    RECORD(COLLECTION, .thread = identity_in(context), .stack = context->top, .start = start,
           .fields = {{.number = ++count}, {.text = "MarkSweep"}, pause, pause});
}

// Searches from the newest, since a task that has not run yet is most often that one's.
static Thread *find_by_task(const List *threads, const Task *task) {
    for (Link *link = threads->last; link; link = link->previous) {
        if (thread_of_life_link(link)->task == task) return thread_of_life_link(link);
    }
    return NULL;
}

static Thread *thread_on(Task *task) {
    Thread *thread = *task_data(task);
    if (thread) return thread->passenger ? thread->passenger : thread;
    // A task learns its thread only when it first runs.
    thread = find_by_task(&platform_threads, task);
    if (thread || !settings.choices.virtual_threads_bound) return thread;
    return find_by_task(&virtual_threads, task);
}

static void baton_passed(Task *next) {
    static const Identity *last;
    Identity *runner = next ? identity_of(thread_on(next)) : NULL;
    // An excluded thread's turn still ends the turn before it.
    if (runner && runner->is_excluded) runner = NULL;
    if (next != sched_current() || runner != last) RECORD(SWITCH, .thread = runner);
    last = runner;
}

void observe_threads(void) {
    vm_witness.carrier_needed = carrier_needed;
    vm_witness.started = started;
    vm_witness.ended = ended;
    vm_witness.mount_stepped = mount_stepped;
    vm_witness.suspension_changed = suspension_changed;
    vm_witness.wait_began = wait_began;
    vm_witness.wait_released = wait_released;
    vm_witness.turned_to_reentry = turned_to_reentry;
    vm_witness.wait_ended = wait_ended;
    vm_witness.monitor_freed = monitor_freed;
    vm_witness.collected = collected;
    sched_witness = baton_passed;
}
