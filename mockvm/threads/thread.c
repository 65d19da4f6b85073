#include "threads/thread.h"

#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/settings.h"
#include "runtime/strings.h"
#include "threads/registry.h"
#include "threads/wait.h"
#include "util/pool.h"

Thread *thread_new(void) {
    Thread *thread = pool_take_zeroed(sizeof(Thread));
    thread->context.stack_left = settings.stack_size;
    return thread;
}

void thread_free(Thread *thread) {
    vector_clear(&thread->holds);
    pool_give_back(thread, sizeof(Thread));
}

Thread *thread_of(Object *object) {
    if (!library.thread || !is_instance(object, library.thread)) return NULL;
    if (!ATTACHMENT(object)) {
        Thread *thread = thread_new();
        thread->is_virtual = object->class == library.virtual_thread;
        thread_bind(thread, object);
    }
    return ATTACHMENT(object);
}

Thread *thread_current(void) {
    Task *task = sched_current();
    Thread *thread = task ? *task_data(task) : NULL;
    return thread && thread->passenger ? thread->passenger : thread;
}

Task *thread_task(const Thread *thread) {
    return thread->carrier ? thread->carrier->task : thread->task;
}

static bool is_on_carrier(const Thread *thread) {
    return thread->carrier && thread->carrier->passenger == thread;
}

bool thread_is_in_native(const Thread *thread) {
    bool has_task = thread->task ? !thread->passenger : is_on_carrier(thread);
    return has_task && task_is_in_native(thread_task(thread));
}

int64_t thread_id(const Thread *thread) {
    return thread->object ? field_value(library.thread_id, thread->object)->j : 0;
}

char *thread_name(const Thread *thread) {
    const Object *name =
        thread->object ? field_value(library.thread_name, thread->object)->ref : NULL;
    return name ? string_to_text(name) : must_strdup("");
}

int64_t thread_cpu_nanos(const Thread *thread) {
    if (thread->task) return task_cpu_nanos(thread->task);
    // Mounting subtracts the carrier's time so far.
    return thread->cpu_nanos + (is_on_carrier(thread) ? task_cpu_nanos(thread->carrier->task) : 0);
}

bool thread_is_interrupted(const Thread *thread) {
    return thread->object && field_value(library.thread_interrupted, thread->object)->i;
}

bool thread_take_interrupt(Thread *thread) {
    if (!thread_is_interrupted(thread)) return false;
    field_value(library.thread_interrupted, thread->object)->i = false;
    return true;
}

static void disturb(Thread *thread, Wake why) {
    if (!wait_is_for_entry(&thread->wait)) wait_release(thread, why);
    if (thread_task(thread)) sched_wake(thread_task(thread));
}

void thread_interrupt(Thread *thread) {
    field_value(library.thread_interrupted, thread->object)->i = true;
    disturb(thread, WAKE_INTERRUPT);
}

void thread_stop(Thread *thread, Object *exception) {
    context_request_stop(&thread->context, exception);
    disturb(thread, WAKE_STOP);
}
