// The Thread group, but for state, suspension, monitors and StopThread; and the events of a
// thread's start and end.
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "threads/life.h"

jvmtiError jvmti_GetCurrentThread(UNUSED Env *env, jthread *thread_ptr) {
    Thread *self;
    TRY(get_thread_or_current(NULL, &self));
    *thread_ptr = give_reference(self->object);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAllThreads(UNUSED Env *env, jint *threads_count_ptr, jthread **threads_ptr) {
    Vector objects = {0};
    FOR_EACH_THREAD(thread, &platform_threads) vector_push(&objects, thread->object);
    jvmtiError error = give_references(&objects, threads_count_ptr, threads_ptr);
    vector_clear(&objects);
    return error;
}

jvmtiError jvmti_InterruptThread(UNUSED Env *env, jthread thread) {
    if (!thread) return JVMTI_ERROR_INVALID_THREAD;
    Thread *target;
    TRY(get_live_thread(thread, &target));
    thread_interrupt(target);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadInfo(UNUSED Env *env, jthread thread, jvmtiThreadInfo *info_ptr) {
    Thread *target;
    TRY(get_thread_or_current(thread, &target));
    Object *object = target->object;
    if (!object) return JVMTI_ERROR_INVALID_THREAD;
    char *name = thread_name(target);
    jvmtiError error = give_text(name, &info_ptr->name);
    free(name);
    if (error) return error;
    bool ended = target->life == THREAD_TERMINATED;
    info_ptr->priority = field_value(library.thread_priority, object)->i;
    info_ptr->is_daemon = (jboolean)field_value(library.thread_daemon, object)->i;
    info_ptr->thread_group =
        ended ? NULL : give_reference(field_value(library.thread_group_field, object)->ref);
    info_ptr->context_class_loader =
        give_reference(field_value(library.thread_context_loader, object)->ref);
    return JVMTI_ERROR_NONE;
}

typedef struct {
    ThreadBody body;
    Env *env;
    jvmtiStartFunction procedure;
    const void *argument;
} AgentStart;

static void run_agent_procedure(Thread *self, void *argument) {
    AgentStart start = *(AgentStart *)argument;
    free(argument);
    JNIEnv *jni = jni_env();
    LocalMark locals = push_locals(self);
    begin_native(self);
    start.procedure(&start.env->table, jni, (void *)start.argument);
    end_native(self);
    pop_locals(self, locals);
}

jvmtiError jvmti_RunAgentThread(Env *env, jthread thread, jvmtiStartFunction proc, const void *arg,
                                jint priority) {
    Thread *target;
    TRY(get_thread(thread, &target));
    if (target->is_virtual) return JVMTI_ERROR_UNSUPPORTED_OPERATION;
    if (target->life != THREAD_NEW) return JVMTI_ERROR_INVALID_THREAD;
    if (priority < JVMTI_THREAD_MIN_PRIORITY || priority > JVMTI_THREAD_MAX_PRIORITY) {
        return JVMTI_ERROR_INVALID_PRIORITY;
    }
    *field_value(library.thread_priority, target->object) = INT_VALUE(priority);
    *field_value(library.thread_daemon, target->object) = INT_VALUE(true);
    target->is_agent = true;

    AgentStart *start = NEW(AgentStart);
    *start = (AgentStart){{run_agent_procedure, start}, env, proc, arg};
    Context *context = &thread_current()->context;
    thread_start(context, target, &start->body);
    if (!take_exception(context)) return JVMTI_ERROR_NONE;
    free(start);
    target->is_agent = false;
    return JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError jvmti_SetThreadLocalStorage(Env *env, jthread thread, const void *data) {
    Thread *target;
    TRY(get_live_thread(thread, &target));
    env_thread(env, target)->local_storage = data;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadLocalStorage(Env *env, jthread thread, void **data_ptr) {
    Thread *target;
    TRY(get_live_thread(thread, &target));
    const EnvThread *kept = env_thread_find(env, target);
    *data_ptr = kept ? (void *)kept->local_storage : NULL;
    return JVMTI_ERROR_NONE;
}

static void send_start(Context *context) {
    Thread *self = thread_of_context(context);
    send_thread_event(self, self->is_virtual ? JVMTI_EVENT_VIRTUAL_THREAD_START
                                             : JVMTI_EVENT_THREAD_START);
}

static void send_end(Context *context) {
    Thread *self = thread_of_context(context);
    send_thread_event(self,
                      self->is_virtual ? JVMTI_EVENT_VIRTUAL_THREAD_END : JVMTI_EVENT_THREAD_END);
}

static void listen(void) {
    bool starts =
        event_wanted(JVMTI_EVENT_THREAD_START) || event_wanted(JVMTI_EVENT_VIRTUAL_THREAD_START);
    bool ends =
        event_wanted(JVMTI_EVENT_THREAD_END) || event_wanted(JVMTI_EVENT_VIRTUAL_THREAD_END);
    vm_events.thread_start = starts ? send_start : NULL;
    vm_events.thread_end = ends ? send_end : NULL;
}

const Group thread_life_group = {.listen = listen};
