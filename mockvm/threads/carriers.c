#include "threads/carriers.h"

#include "runtime/calls.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/properties.h"
#include "runtime/settings.h"
#include "runtime/witness.h"
#include "threads/fault_points.h"
#include "threads/registry.h"
#include "threads/suspension.h"
#include "threads/wait.h"
#include "util/report.h"

#define DEFAULT_POOL_LIMIT 256

static List run_queue;
static Vector carriers;
static int lent; // carriers beyond the parallelism: see lend_carriers

static long scheduler_property(const char *key, long fallback) {
    const char *text = property_get(key);
    long value = text ? strtol(text, NULL, 10) : 0;
    return value > 0 ? value : fallback;
}

static uint32_t pool_size(void) {
    static long parallelism, limit;
    if (!limit) {
        parallelism = scheduler_property("jdk.virtualThreadScheduler.parallelism", PROCESSOR_COUNT);
        limit = scheduler_property("jdk.virtualThreadScheduler.maxPoolSize", DEFAULT_POOL_LIMIT);
    }
    return parallelism + lent < limit ? parallelism + lent : limit;
}

// A carrier builds its own Thread object, because whoever needs the carrier may be a timer, which
// cannot run Java code.
static void become_carrier(void *argument) {
    Thread *self = argument;
    Context *context = &self->context;
    *task_data(self->task) = self;
    thread_checkpoint(self);
    Class *class = library_class(context, "jdk/internal/vm/CarrierThread");
    if (initialize_class(context, class)) {
        thread_bind(self, new_object(class));
        static int built;
        call_method(context, library_method(class, "<init>", "(I)V"),
                    (Value[]){REF_VALUE(self->object), INT_VALUE(++built)});
    }
    if (context->exception)
        fatal("cannot start a carrier: %s", class_java_name(context->exception->class));
    thread_enlist(self);
    run_on_own_task(self, NULL);
}

static bool is_idle(const Thread *carrier) {
    return carrier->wait.activity == ACTIVITY_PARKED && carrier->wait.wake == WAKE_NONE &&
           !carrier->suspended;
}

void signal_carriers(void) {
    if (!run_queue.first) return;
    uint32_t count = carriers.count, first = count > 1 ? sched_random(count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        Thread *carrier = carriers.items[(first + i) % count];
        if (!is_idle(carrier)) continue;
        wait_release(carrier, WAKE_SIGNAL);
        return;
    }
    if (count >= pool_size()) return;
    Thread *carrier = thread_create_unborn();
    carrier->is_carrier = true;
    vector_push(&carriers, carrier);
    WITNESS(carrier_needed, &carrier->context,
            &CONTAINER_OF(run_queue.last, Thread, run_link)->context);
    carrier->task = sched_spawn(become_carrier, carrier);
}

void lend_carriers(int change) {
    lent += change;
    if (change > 0) signal_carriers();
}

void schedule_virtual(Thread *thread) {
    if (thread->suspended || thread->queued) return;
    thread->queued = true;
    list_append(&run_queue, &thread->run_link);
    signal_carriers();
}

bool can_unmount(const Thread *self) {
    if (!self->is_virtual || thread_is_bound(self) || self->context.pins) return false;
    bool at_monitor = self->holds.count || self->wait.activity == ACTIVITY_WAITING ||
                      wait_is_for_entry(&self->wait);
    return !(settings.choices.monitors_pin && at_monitor);
}

// Nearly first come, first served: the seed may let the second overtake.
static Thread *take_queued(void) {
    while (run_queue.first) {
        Link *link =
            run_queue.first->next && sched_random(4) == 0 ? run_queue.first->next : run_queue.first;
        list_remove(&run_queue, link);
        Thread *thread = CONTAINER_OF(link, Thread, run_link);
        thread->queued = false;
        if (!thread->suspended) return thread;
    }
    return NULL;
}

static void set_mount(Thread *self, Thread *passenger, Mount step) {
    passenger->mount = step;
    WITNESS(mount_stepped, &passenger->context, &self->context);
}

// Gives other threads a chance to see the passenger half-way through mounting or unmounting.
static void take_step(Thread *passenger, Mount step) {
    set_mount(passenger->carrier, passenger, step);
    sched_switch_point();
    await_world();
}

// False if either thread was suspended half-way. The passenger then goes back to the queue.
static bool mount(Thread *self, Thread *passenger) {
    INVARIANT(passenger->mount == UNMOUNTED && !passenger->carrier && !self->passenger,
              "a virtual thread has one carrier, and a carrier has one passenger");
    passenger->carrier = self;
    take_step(passenger, MOUNTING);
    if ((passenger->suspended && !fault_points.mounts_while_suspended(passenger)) ||
        self->suspended) {
        set_mount(self, passenger, UNMOUNTED);
        passenger->carrier = NULL;
        schedule_virtual(passenger);
        return false;
    }
    set_mount(self, passenger, MOUNTED);
    passenger->cpu_nanos -= task_cpu_nanos(self->task);
    self->passenger = passenger;
    self->wait.activity = ACTIVITY_CARRYING;
    return true;
}

static void unmount(Thread *self, Thread *passenger) {
    INVARIANT(!passenger->context.pins && !passenger->context.held && !passenger->shelf,
              "a thread that unmounts leaves nothing on its carrier's C stack");
    take_step(passenger, UNMOUNTING);
    self->wait.activity = ACTIVITY_RUNNING;
    self->passenger = passenger->carrier = NULL;
    passenger->cpu_nanos += task_cpu_nanos(self->task);
    set_mount(self, passenger, UNMOUNTED);
}

static void run_passenger(Thread *self, Thread *passenger) {
    Context *context = &passenger->context;
    bool is_first_time = !context->top;
    if (is_first_time) NOTIFY(thread_start, context);
    NOTIFY_IN_WAIT(passenger, mount);
    if (is_first_time) {
        Frame *first = context_push(context, virtual_thread_entry(), &REF_VALUE(passenger->object));
        first->called_from_c = true;
    }

    bool ended = context_continue(context);
    if (ended) dispatch_uncaught_exception(passenger);
    NOTIFY_IN_WAIT(passenger, unmount);
    if (ended) NOTIFY(thread_end, context);
    unmount(self, passenger);

    if (ended) {
        thread_delist(passenger);
    } else if (passenger->wait.wake == WAKE_NONE) {
        passenger->resting = true;
    } else {
        schedule_virtual(passenger);
    }
}

Value carry(Context *context, Value *arguments UNUSED) {
    for (Thread *self = thread_of_context(context); self->is_carrier;) {
        thread_checkpoint(self);
        Thread *passenger = take_queued();
        if (!passenger) {
            wait_begin(self, ACTIVITY_PARKED, NULL, FOREVER, NULL);
            wait_until_released(self);
            wait_end(self);
        } else if (mount(self, passenger)) {
            run_passenger(self, passenger);
        }
    }
    return VOID_VALUE;
}
