// Sends the four monitor events.
#include "jvmti/events.h"
#include "runtime/hooks.h"

static void send_contended_enter(Context *context, Object *object) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_MONITOR_CONTENDED_ENTER, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_MONITOR_CONTENDED_ENTER);
        jobject monitor = new_local(self, object);
        DELIVER(&to, env, MonitorContendedEnter, to.jni, to.thread, monitor);
    }
}

static void send_contended_entered(Context *context, Object *object) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_MONITOR_CONTENDED_ENTERED, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_MONITOR_CONTENDED_ENTERED);
        jobject monitor = new_local(self, object);
        DELIVER(&to, env, MonitorContendedEntered, to.jni, to.thread, monitor);
    }
}

static void send_wait(Context *context, Object *object, int64_t millis) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_MONITOR_WAIT, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_MONITOR_WAIT);
        jobject monitor = new_local(self, object);
        DELIVER(&to, env, MonitorWait, to.jni, to.thread, monitor, millis);
    }
}

static void send_waited(Context *context, Object *object, bool timed_out) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_MONITOR_WAITED, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_MONITOR_WAITED);
        jobject monitor = new_local(self, object);
        DELIVER(&to, env, MonitorWaited, to.jni, to.thread, monitor, timed_out);
    }
}

static void listen(void) {
    vm_events.monitor_contended_enter =
        event_wanted(JVMTI_EVENT_MONITOR_CONTENDED_ENTER) ? send_contended_enter : NULL;
    vm_events.monitor_contended_entered =
        event_wanted(JVMTI_EVENT_MONITOR_CONTENDED_ENTERED) ? send_contended_entered : NULL;
    vm_events.monitor_wait = event_wanted(JVMTI_EVENT_MONITOR_WAIT) ? send_wait : NULL;
    vm_events.monitor_waited = event_wanted(JVMTI_EVENT_MONITOR_WAITED) ? send_waited : NULL;
}

const Group monitor_events_group = {.listen = listen};
