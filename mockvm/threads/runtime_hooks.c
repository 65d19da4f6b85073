// What the runtime needs of threads: their roots, preemption, and waiting for an initializer.
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "threads/blocking.h"
#include "threads/life.h"
#include "threads/monitor.h"
#include "threads/registry.h"
#include "threads/suspension.h"
#include "threads/wait.h"

static void mark_list(const List *list) {
    FOR_EACH_THREAD(thread, list) {
        mark_object(thread->object);
        mark_context(&thread->context);
        FOR_EACH(Hold, hold, &thread->holds) {
            if (hold->frame_depth || !settings.choices.jni_monitors_weak) mark_object(hold->object);
        }
    }
}

static void mark_threads(void) {
    mark_list(&unborn_threads);
    mark_list(&platform_threads);
    mark_list(&virtual_threads);
}

static void unpark(Object *object) {
    Thread *thread = ATTACHMENT(object);
    if (thread) thread_unpark(thread);
}

static void free_thread(Object *object) {
    if (ATTACHMENT(object)) thread_free(ATTACHMENT(object));
}

static void preempt(Context *context) {
    sched_preempt();
    thread_checkpoint(thread_of_context(context));
}

static void await_initializer(Context *context, Class *class) {
    Thread *self = thread_of_context(context);
    self->obstacle =
        &(Obstacle){"awaits the initialization of", class_java_name(class), class->initializer};
    block_until_change();
    self->obstacle = NULL;
    thread_checkpoint(self);
}

static void initializer_ended(Class *class UNUSED) {
    announce_change();
}

static void stop_world_for(Context *context) {
    stop_world(thread_of_context(context));
}

void threads_install(void) {
    vm_hooks.preempt = preempt;
    vm_hooks.await_initializer = await_initializer;
    vm_hooks.initializer_ended = initializer_ended;
    vm_hooks.stop_world = stop_world_for;
    vm_hooks.resume_world = resume_world;
    vm_hooks.mark_threads = mark_threads;
    vm_hooks.free_thread = free_thread;
    vm_hooks.unpark = unpark;
    monitors_install();
    register_intrinsics(thread_intrinsics);
}
