// Sending events to agents.
#pragma once

#include "jvmti/environment.h"

bool is_event(int number);
// Whether any environment may want the event on any thread.
bool event_wanted(int event);
// Whether this one gets it now: the phase, a callback, and enabled globally or for the thread,
// which may be NULL.
bool event_enabled(const Env *env, int event, const Thread *thread);

// Lets every group listen anew. Call it after changing what a group's `listen` reads.
void events_refresh(void);

#define FOR_EACH_LISTENER(env, event, thread) \
    FOR_EACH(Env, env, &environments)         \
    if (event_enabled(env, event, thread))

// One call of a callback. Beginning opens a local frame, sets the pending exception aside and sets
// Thread.at_event; `jni` and `thread` are then the arguments of those names, or NULL with no
// thread.
typedef struct {
    JNIEnv *jni;
    jthread thread;
    Thread *self;
    LocalMark locals;
    Held held;
    Object *exception;
    uint8_t outer_event;
} Delivery;

void delivery_begin(Delivery *delivery, Thread *self, int event);
void delivery_end(Delivery *delivery);

// For the events that tell of nothing but the thread: its start, end, mount and unmount.
void send_thread_event(Thread *self, int event);

// Calls the callback, as native code. Make its references first, as the VM is left here.
//
//     FOR_EACH_LISTENER(env, JVMTI_EVENT_MONITOR_WAIT, self) {
//         Delivery to;
//         delivery_begin(&to, self, JVMTI_EVENT_MONITOR_WAIT);
//         jobject monitor = new_local(self, object);
//         DELIVER(&to, env, MonitorWait, to.jni, to.thread, monitor, millis);
//     }
#define DELIVER(delivery, env, Name, ...)                                                   \
    do {                                                                                    \
        jvmtiEvent##Name callback = (jvmtiEvent##Name)(env)->callbacks[EVENT_NUMBER(Name)]; \
        begin_native((delivery)->self);                                                     \
        callback(&(env)->table, ##__VA_ARGS__);                                             \
        end_native((delivery)->self);                                                       \
        delivery_end(delivery);                                                             \
    } while (0)

#define EVENT_NUMBER(Name) (FIRST_EVENT + offsetof(jvmtiEventCallbacks, Name) / sizeof(void *))
