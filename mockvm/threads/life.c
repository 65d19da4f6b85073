#include "threads/life.h"

#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/settings.h"
#include "runtime/strings.h"
#include "runtime/witness.h"
#include "threads/carriers.h"
#include "threads/monitor.h"
#include "threads/registry.h"
#include "threads/suspension.h"
#include "threads/wait.h"
#include "util/report.h"

List platform_threads, virtual_threads;
List unborn_threads;
static int task_count; // of the live threads that have a task of their own

static List *list_of(const Thread *thread) {
    if (thread->life == THREAD_NEW) return &unborn_threads;
    return thread->is_virtual ? &virtual_threads : &platform_threads;
}

static bool gets_own_task(const Thread *thread) {
    return !thread->is_virtual || settings.choices.virtual_threads_bound;
}

Thread *thread_create_unborn(void) {
    Thread *thread = thread_new();
    list_append(&unborn_threads, &thread->life_link);
    return thread;
}

void thread_bind(Thread *thread, Object *object) {
    thread->object = object;
    ATTACHMENT(object) = thread;
}

void thread_enlist(Thread *thread) {
    if (thread->task) list_remove(&unborn_threads, &thread->life_link);
    thread->life = THREAD_ALIVE;
    thread->is_daemon = field_value(library.thread_daemon, thread->object)->i;
    list_append(list_of(thread), &thread->life_link);
    task_count += gets_own_task(thread);
    WITNESS(started, &thread->context);
}

void thread_delist(Thread *thread) {
    monitor_release_all(thread);
    WITNESS(ended, &thread->context);
    UNDISTURBED(NOTIFY(thread_gone, &thread->context));
    if (vm_hooks.free_locals) vm_hooks.free_locals(&thread->context);
    list_remove(list_of(thread), &thread->life_link);
    task_count -= gets_own_task(thread) && thread->life == THREAD_ALIVE;
    thread->life = THREAD_TERMINATED;
    thread->suspended = false;
    thread->context.stop = thread->context.reported = NULL;
    while (thread->joiners.first)
        wait_release(THREAD_OF_WAIT_LINK(thread->joiners.first), WAKE_SIGNAL);
    if (!thread->task) return;
    *task_data(thread->task) = NULL;
    thread->task = NULL;
    announce_change();
}

Thread *thread_attach_bare(void) {
    Thread *self = thread_create_unborn();
    self->task = sched_current();
    *task_data(self->task) = self;
    thread_checkpoint(self);
    return self;
}

bool thread_attach_object(Thread *self, const char *name, Object *group, bool daemon) {
    Context *context = &self->context;
    HOLD(context, group);
    if (!initialize_class(context, library.thread)) return false;
    thread_bind(self, new_object(library.thread));
    Value arguments[] = {REF_VALUE(self->object), REF_VALUE(group),
                         REF_VALUE(name ? string_from_text(name) : NULL), INT_VALUE(daemon)};
    call_method(
        context,
        library_method(library.thread, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;Z)V"),
        arguments);
    if (!context->exception) thread_enlist(self);
    return !context->exception;
}

void thread_announce(Thread *self) {
    NOTIFY(thread_start, &self->context);
}

void dispatch_uncaught_exception(Thread *self) {
    Object *exception = take_exception(&self->context);
    if (!exception || self->life != THREAD_ALIVE) return;
    Symbol name = class_java_name(exception->class);
    Method *dispatch =
        library_method(library.thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V");
    call_method(&self->context, dispatch, (Value[]){REF_VALUE(self->object), REF_VALUE(exception)});
    if (take_exception(&self->context))
        report("a thread ends by a %s, which cannot be printed", name);
}

void thread_detach(Thread *self) {
    dispatch_uncaught_exception(self);
    if (self->life == THREAD_ALIVE) NOTIFY(thread_end, &self->context);
    if (self->life == THREAD_ALIVE && !self->is_virtual) {
        monitor_release_all(self);
        // Joining a platform thread tests and waits under this monitor.
        monitor_enter_quietly(self, self->object);
        monitor_notify(self->object, true);
    }
    thread_delist(self);
    if (!self->object) thread_free(self);
}

Method *virtual_thread_entry(void) {
    static Method *enter;
    if (!enter) enter = library_method(library.virtual_thread, "enter", "()V");
    return enter;
}

void run_on_own_task(Thread *self, const ThreadBody *body) {
    thread_checkpoint(self);
    thread_announce(self);
    if (body) {
        body->run(self, body->argument);
    } else if (self->is_virtual) {
        call_method(&self->context, virtual_thread_entry(), &REF_VALUE(self->object));
    } else {
        call_virtual(&self->context, library_method(library.thread, "run", "()V"),
                     &REF_VALUE(self->object));
    }
    thread_detach(self);
}

typedef struct {
    Thread *thread;
    ThreadBody body;
} Launch;

static void launch_thread(void *argument) {
    Launch launch = *(Launch *)argument;
    free(argument);
    *task_data(sched_current()) = launch.thread;
    run_on_own_task(launch.thread, launch.body.run ? &launch.body : NULL);
}

// NULL past the mock's limit or the host's. The task does not run before the caller lets it.
static Task *spawn_task(Thread *thread, const ThreadBody *body) {
    if (task_count >= MAX_THREAD_TASKS) return NULL;
    Launch *launch = must_copy(&(Launch){thread, body ? *body : (ThreadBody){0}}, sizeof *launch);
    Task *task = sched_try_spawn(launch_thread, launch);
    if (!task) free(launch);
    return task;
}

void thread_start(Context *context, Thread *thread, const ThreadBody *body) {
    Task *task = NULL;
    if (gets_own_task(thread) && !(task = spawn_task(thread, body))) {
        const char *description = "unable to create native thread";
        NOTIFY(resource_exhausted, context, EXHAUSTED_THREADS, description);
        throw_new(context, "java/lang/OutOfMemoryError", "%s", description);
        return;
    }
    thread_enlist(thread);
    thread->task = task;
    if (!thread->is_virtual) return;
    thread->suspended = suspend_new_virtual_threads;
    if (thread->suspended) WITNESS(suspension_changed, &thread->context);
    if (task)
        thread->mount = MOUNTED;
    else
        schedule_virtual(thread);
}

static bool others_keep_vm_alive(void) {
    FOR_EACH_THREAD(thread, &platform_threads) {
        if (!thread->is_daemon && thread->task != sched_current()) return true;
    }
    return false;
}

void await_last_thread(void) {
    while (others_keep_vm_alive())
        block_until_change();
}
