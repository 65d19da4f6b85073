// One shape for every event that brings a JNI environment and can come more than once, so that a
// case can treat them all alike.
#ifndef SUPPORT_ANY_EVENT_H
#define SUPPORT_ANY_EVENT_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// The arguments of one callback. Those that its kind of event lacks are zero.
typedef struct {
    jvmtiEvent kind;
    jvmtiEnv *env;
    JNIEnv *jni;
    jthread thread;
    jmethodID method, catch_method;
    jlocation location, catch_location;
    jobject object; // also an exception, a monitor, or the loader of a class file
    jobject domain;
    jclass klass;
    jfieldID field;
    char type;
    jvalue value;
    bool flag;        // was_popped_by_exception, or timed_out
    jlong number;     // a size, a timeout, a length, or the flags of an exhausted resource
    const char *name; // of a class file or an exhausted resource
    const void *data; // the bytes of a class file, or the code of a native method
} Event;

// Call in ON_LOAD. Takes the capabilities of these events with WANT, and installs their callbacks.
// The handler may use JNI freely: an exception that was pending is set aside while it runs.
void use_any_event(void (*handler)(const Event *event));

// "MethodExit" gives JVMTI_EVENT_METHOD_EXIT.
jvmtiEvent event_named(const char *name);
// HAS and HOLDS for the capability of an event.
bool can_send(jvmtiEvent kind);
bool holds_event(const char *id, jvmtiEvent kind);

// What the event is about, in a word: a method, a place, a field, a class, a monitor or a thread.
Text event_subject(const Event *event);
// Every argument, with what can be read of its objects: "exit giveLong@4 0x1122334455667788".
// It also says so if the event's place is not that of the thread's top frame.
Text event_text(const Event *event);

#endif
