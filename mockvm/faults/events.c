// Faults in enabling events.
#include "jvmti/events.h"

#include "faults/fault.h"

static jvmtiError refuse_one_thread(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                    jthread thread) {
    bool is_refused = event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK ||
                      event == JVMTI_EVENT_NATIVE_METHOD_BIND ||
                      event == JVMTI_EVENT_RESOURCE_EXHAUSTED;
    if (thread && is_refused) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    return BELOW(events_global_only).SetEventNotificationMode(env, mode, event, thread);
}

INSTALL(events_global_only) {
    jvmti_bodies.SetEventNotificationMode = refuse_one_thread;
}

static jvmtiError check_only_event_range(Env *env, jvmtiEventMode mode, jvmtiEvent event,
                                         jthread thread) {
    int number = (int)event;
    if (number >= FIRST_EVENT && number < EVENT_LIMIT && !is_event(number)) return JVMTI_ERROR_NONE;
    if (mode != JVMTI_ENABLE) mode = JVMTI_DISABLE;
    return BELOW(event_arguments_unchecked).SetEventNotificationMode(env, mode, event, thread);
}

INSTALL(event_arguments_unchecked) {
    jvmti_bodies.SetEventNotificationMode = check_only_event_range;
}
