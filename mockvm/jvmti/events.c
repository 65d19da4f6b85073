// Event management, and the dispatch of events to environments.
#include "jvmti/events.h"

#include "jvmti/frame.h"
#include "jvmti/functions.h"
#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "runtime/witness.h"
#include "threads/fault_points.h"

#define GROUP(name) extern const Group name;
#include "jvmti/groups.def"
#undef GROUP

static const Group *const groups[] = {
#define GROUP(name) &name,
#include "jvmti/groups.def"
#undef GROUP
};

enum { GLOBAL_ONLY, PER_THREAD };

typedef struct {
    uint8_t phases; // 0 for a number that is no event
    bool per_thread;
} EventKind;

static const EventKind kinds[EVENT_LIMIT] = {
#define EVENT(number, Name, phases, control, capability, ...) [number] = {phases, control},
#include "jvmti/events.def"
#undef EVENT
};

bool is_event(int number) {
    return number >= 0 && number < EVENT_LIMIT && kinds[number].phases;
}

static bool has_capability_for(const Env *env, int event) {
#define CAN(capability) env->capabilities.capability
#define REQUIRED true
#define EVENT(number, Name, phases, control, capability, ...) \
    case number: return capability;
    switch (event) {
#include "jvmti/events.def"
    default: return false;
    }
#undef EVENT
}

static bool may_receive(const Env *env, int event) {
    if (!env->callbacks[event] || !has_capability_for(env, event)) return false;
    if (event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK && env_is_in(env, PRIMORDIAL)) {
        return CAN(can_generate_early_class_hook_events) && CAN(can_generate_all_class_hook_events);
    }
    return env_is_in(env, kinds[event].phases);
}

bool event_wanted(int event) {
    FOR_EACH(Env, env, &environments) {
        bool enabled = env->global_events & EVENT_BIT(event) || env->threads_enabled[event];
        if (enabled && may_receive(env, event)) return true;
    }
    return false;
}

// An agent could do nothing with a thread that is still building its own object.
static bool is_too_young_for(const Thread *thread, int event) {
    return thread->life == THREAD_NEW && jvmti_phase == JVMTI_PHASE_LIVE &&
           event != JVMTI_EVENT_CLASS_FILE_LOAD_HOOK;
}

bool event_enabled(const Env *env, int event, const Thread *thread) {
    if (thread && is_too_young_for(thread, event)) return false;
    if (fault_points.loses_event(thread, event)) return false;
    if (env->global_events & EVENT_BIT(event)) return may_receive(env, event);
    const EnvThread *kept = thread ? env_thread_find(env, thread) : NULL;
    return kept && kept->events & EVENT_BIT(event) && may_receive(env, event);
}

static void forget_thread(Context *context) {
    Thread *thread = thread_of_context(context);
    if (!thread->agent_data) return;
    env_thread_drop(NULL, thread);
    events_refresh();
}

void events_refresh(void) {
    vm_events.thread_gone = forget_thread;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (groups[i]->listen) groups[i]->listen();
    }
}

void events_dispose(Env *env) {
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (groups[i]->dispose) groups[i]->dispose(env);
    }
    FOR_EACH_THREAD(thread, &platform_threads) env_thread_drop(env, thread);
    FOR_EACH_THREAD(thread, &virtual_threads) env_thread_drop(env, thread);
    env->global_events = 0;
    memset(env->callbacks, 0, sizeof env->callbacks);
}

void delivery_begin(Delivery *delivery, Thread *self, int event) {
    *delivery = (Delivery){.self = self};
    if (!self) return;
    Context *context = &self->context;
    WITNESS(callback_begins, context, event);
    delivery->locals = push_locals(self);
    delivery->exception = take_exception(context);
    hold_variable(&delivery->held, context, &delivery->exception);
    delivery->outer_event = self->at_event;
    self->at_event = (uint8_t)event;
    if (jvmti_phase == JVMTI_PHASE_PRIMORDIAL) return;
    delivery->jni = jni_env();
    delivery->thread = new_local(self, self->object);
}

static bool comes_before_code(int event) {
    return event == JVMTI_EVENT_BREAKPOINT || event == JVMTI_EVENT_SINGLE_STEP ||
           event == JVMTI_EVENT_METHOD_ENTRY;
}

void delivery_end(Delivery *delivery) {
    Thread *self = delivery->self;
    if (!self) return;
    Object *left = self->context.exception;
    if (left && settings.choices.callbacks_throw && comes_before_code(self->at_event))
        context_request_stop(&self->context, left);
    self->at_event = delivery->outer_event;
    self->context.exception = delivery->exception;
    release_held(&delivery->held);
    pop_locals(self, delivery->locals);
}

void send_thread_event(Thread *self, int event) {
    FOR_EACH_LISTENER(env, event, self) {
        Delivery to;
        delivery_begin(&to, self, event);
        void (*callback)(void) = env->callbacks[event];
        begin_native(self);
        // An extension event's callback is variadic.
        if (event < FIRST_EVENT) {
            ((jvmtiExtensionEvent)callback)(&env->table, to.jni, to.thread);
        } else {
            ((jvmtiEventThreadStart)callback)(&env->table, to.jni, to.thread);
        }
        end_native(self);
        delivery_end(&to);
    }
}

jvmtiError jvmti_SetEventCallbacks(Env *env, const jvmtiEventCallbacks *callbacks,
                                   jint size_of_callbacks) {
    if (size_of_callbacks < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    // An agent that was built with other headers has a shorter or a longer structure.
    size_t room = EVENT_LIMIT - FIRST_EVENT, count = size_of_callbacks / sizeof(void *);
    void (**slots)(void) = &env->callbacks[FIRST_EVENT];
    memset(slots, 0, room * sizeof *slots);
    if (callbacks) memcpy(slots, callbacks, (count < room ? count : room) * sizeof *slots);
    events_refresh();
    return JVMTI_ERROR_NONE;
}

static void set_for_thread(Env *env, int event, Thread *thread, bool enable) {
    EnvThread *kept = enable ? env_thread(env, thread) : env_thread_find(env, thread);
    if (!kept || ((kept->events & EVENT_BIT(event)) != 0) == enable) return;
    kept->events ^= EVENT_BIT(event);
    env->threads_enabled[event] += enable ? 1 : -1;
}

jvmtiError jvmti_SetEventNotificationMode(Env *env, jvmtiEventMode mode, jvmtiEvent event_type,
                                          jthread event_thread) {
    int event = (int)event_type;
    bool enable = mode == JVMTI_ENABLE;
    if (!enable && mode != JVMTI_DISABLE) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    if (!is_event(event)) return JVMTI_ERROR_INVALID_EVENT_TYPE;
    Thread *thread = NULL;
    if (event_thread) TRY(get_live_thread(event_thread, &thread));
    if (thread && !kinds[event].per_thread) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    if (enable && !has_capability_for(env, event)) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;

    if (enable && event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK && !env->has_enabled_class_hook) {
        env->has_enabled_class_hook = true;
        env->retransformation_capable = CAN(can_retransform_classes);
    }
    if (enable) env->events_ever_enabled |= EVENT_BIT(event);
    if (thread) {
        set_for_thread(env, event, thread, enable);
    } else if (enable) {
        env->global_events |= EVENT_BIT(event);
    } else {
        env->global_events &= ~EVENT_BIT(event);
    }
    events_refresh();
    return JVMTI_ERROR_NONE;
}
