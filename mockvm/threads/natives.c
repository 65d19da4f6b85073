// The class library's native methods for threads and monitors.
#include "runtime/backtrace.h"
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/settings.h"
#include "runtime/stack_size.h"
#include "threads/blocking.h"
#include "threads/carriers.h"
#include "threads/life.h"
#include "threads/monitor.h"
#include "threads/suspension.h"
#include "threads/wait.h"

#define NATIVE(name) static Value name(Context *context UNUSED, Value *arguments UNUSED)
#define SELF thread_of_context(context)
#define RECEIVER thread_of(arguments[0].ref)

// The ordinals of Thread.State.
enum { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED };

NATIVE(notify) {
    if (require_owner(SELF, arguments[0].ref)) monitor_notify(arguments[0].ref, false);
    return VOID_VALUE;
}

NATIVE(notify_all) {
    if (require_owner(SELF, arguments[0].ref)) monitor_notify(arguments[0].ref, true);
    return VOID_VALUE;
}

NATIVE(wait_on) {
    monitor_wait(SELF, arguments[0].ref, arguments[1].j);
    return VOID_VALUE;
}

NATIVE(holds_lock) {
    if (!require_instance(context, arguments[0].ref, library.object)) return VOID_VALUE;
    return INT_VALUE(monitor_is_owner(SELF, arguments[0].ref));
}

NATIVE(current_thread) {
    return REF_VALUE(SELF->object);
}

NATIVE(on_spin_wait) {
    sched_give_way();
    thread_checkpoint(SELF);
    return VOID_VALUE;
}

NATIVE(next_id) {
    static int64_t last;
    return LONG_VALUE(++last);
}

NATIVE(yield) {
    thread_yield(SELF);
    return VOID_VALUE;
}

NATIVE(sleep_nanos) {
    thread_sleep(SELF, arguments[0].j);
    return VOID_VALUE;
}

NATIVE(join_virtual) {
    thread_join(SELF, RECEIVER, arguments[1].j);
    return VOID_VALUE;
}

NATIVE(park) {
    thread_park(SELF, arguments[0].j);
    return VOID_VALUE;
}

NATIVE(unpark) {
    if (RECEIVER) thread_unpark(RECEIVER);
    return VOID_VALUE;
}

NATIVE(list_platform_threads) {
    int32_t count = 0;
    FOR_EACH_THREAD(thread, &platform_threads) count += !thread->is_agent;
    Object *array = new_array(array_class_of(library.thread), count);
    Value *element = array->fields;
    FOR_EACH_THREAD(thread, &platform_threads) {
        if (!thread->is_agent) element++->ref = thread->object;
    }
    return REF_VALUE(array);
}

NATIVE(set_stack_size) {
    Thread *thread = RECEIVER;
    // JNI can run a constructor again, on a thread that has frames.
    if (thread->life == THREAD_NEW && !thread->task)
        thread->context.stack_left = usable_stack_size(arguments[1].j);
    return VOID_VALUE;
}

NATIVE(start) {
    if (RECEIVER->life == THREAD_NEW && !RECEIVER->task) {
        thread_start(context, RECEIVER, NULL);
        sched_switch_point();
        thread_checkpoint(SELF);
    } else {
        throw_new(context, "java/lang/IllegalThreadStateException",
                  RECEIVER->is_virtual ? "Already started" : NULL);
    }
    return VOID_VALUE;
}

NATIVE(interrupt) {
    thread_interrupt(RECEIVER);
    return VOID_VALUE;
}

NATIVE(state) {
    const Thread *thread = RECEIVER;
    if (thread->life != THREAD_ALIVE)
        return INT_VALUE(thread->life == THREAD_NEW ? NEW : TERMINATED);
    if (thread->wait.activity == ACTIVITY_RUNNING) return INT_VALUE(RUNNABLE);
    if (wait_is_for_entry(&thread->wait)) return INT_VALUE(BLOCKED);
    return INT_VALUE(thread->wait.timed ? TIMED_WAITING : WAITING);
}

NATIVE(capture_frames) {
    const Frame *top = RECEIVER->context.top;
    return REF_VALUE(backtrace_capture(RECEIVER == SELF ? top->caller : top));
}

NATIVE(carrier) {
    const Thread *thread = RECEIVER;
    return REF_VALUE(thread->carrier && thread->mount == MOUNTED ? thread->carrier->object : NULL);
}

NATIVE(has_carriers) {
    return INT_VALUE(!settings.choices.virtual_threads_bound);
}

const IntrinsicEntry thread_intrinsics[] = {
    {"java/lang/Object", "notify", notify},
    {"java/lang/Object", "notifyAll", notify_all},
    {"java/lang/Object", "wait0", wait_on},
    {"java/lang/Thread", "holdsLock", holds_lock},
    {"java/lang/Thread", "currentThread", current_thread},
    {"java/lang/Thread", "onSpinWait", on_spin_wait},
    {"java/lang/Thread", "nextId", next_id},
    {"java/lang/Thread", "yield0", yield},
    {"java/lang/Thread", "sleepNanos0", sleep_nanos},
    {"java/lang/Thread", "joinVirtual0", join_virtual},
    {"java/lang/Thread", "platformThreads", list_platform_threads},
    {"java/lang/Thread", "setStackSize0", set_stack_size},
    {"java/lang/Thread", "start0", start},
    {"java/lang/Thread", "interrupt0", interrupt},
    {"java/lang/Thread", "state0", state},
    {"java/lang/Thread", "captureFrames", capture_frames},
    {"java/lang/Thread", "carrier0", carrier},
    {"java/lang/ThreadGroup", "hasCarriers", has_carriers},
    {"java/util/concurrent/locks/LockSupport", "park0", park},
    {"java/util/concurrent/locks/LockSupport", "unpark", unpark},
    {"jdk/internal/vm/CarrierThread", "carry", carry},
    {0},
};
