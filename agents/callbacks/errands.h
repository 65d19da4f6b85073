// The work that a callback of CallbackWork does. It calls the fixture's class Errands.
#ifndef CALLBACKS_ERRANDS_H
#define CALLBACKS_ERRANDS_H

#include <string.h>

#include "support/gate.h"
#include "support/occasions.h"
#include "support/trace.h"

static jclass errands;

// What the work found, by name. The main thread prints it once the trial has ended.
static struct {
    const char *name;
    Text value;
} findings[16];
static int finding_count;

static void found(const char *name, Text value) {
    if (finding_count == COUNT_OF(findings)) return;
    findings[finding_count].name = name;
    findings[finding_count++].value = value;
}

static bool find_errands(JNIEnv *jni) {
    if (errands) return true;
    jclass klass = JNI(FindClass, "CallbackWork$Errands");
    if (!no_exception(jni)) return false;
    errands = JNI(NewGlobalRef, klass);
    return true;
}

static bool is_errand(JNIEnv *jni, jmethodID method) {
    jclass klass = NULL;
    JVMTI(GetMethodDeclaringClass, method, &klass);
    return JNI(IsSameObject, klass, errands);
}

// What the errand returned, or "threw" and the class of the exception.
static Text run_errand(JNIEnv *jni, const char *name) {
    jmethodID method = find_method(errands, name);
    if (!method) return text("no such errand");
    char type = result_type(method);
    jvalue result = {.j = 0};
    if (type == 'J') result.j = JNI(CallStaticLongMethod, errands, method);
    if (type == 'D') result.d = JNI(CallStaticDoubleMethod, errands, method);
    if (type == 'L') result.l = JNI(CallStaticObjectMethod, errands, method);
    jthrowable thrown = JNI(ExceptionOccurred);
    if (!thrown) return value_text(jni, type, result);
    JNI(ExceptionClear);
    return text("threw %s", object_name(jni, thrown).s);
}

// A result of each kind, so that every register in which the VM keeps one is overwritten.
static void call_java(JNIEnv *jni) {
    Text results = run_errand(jni, "calls");
    text_add(&results, ", ", "%s", run_errand(jni, "wide").s);
    text_add(&results, ", ", "%s", run_errand(jni, "real").s);
    found("returned", results);
}

static void allocate_objects(JNIEnv *jni, bool collects) {
    jstring string = JNI(NewStringUTF, "made");
    if (!no_exception(jni)) return;
    Text made = run_errand(jni, "allocates");
    if (collects) REQUIRE(JVMTI(ForceGarbageCollection));
    found("made", text("%s, %s", string_text(jni, string).s, made.s));
}

static void load_class(JNIEnv *jni) {
    found("loaded", run_errand(jni, "loads"));
}

static void throw_and_clear(JNIEnv *jni) {
    Text outcomes = run_errand(jni, "recovers");
    text_add(&outcomes, ", ", "%s", run_errand(jni, "fails").s);
    jclass missing = JNI(FindClass, "no/such/Class");
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    text_add(&outcomes, ", ", "%s %s", missing ? "found" : "threw", object_name(jni, thrown).s);
    found("thrown", outcomes);
}

// Nested events: those that an errand raises inside the callback that runs it.

typedef struct {
    const char *errand;
    jvmtiEvent events[4]; // up to the first 0
} Nesting;

static const Nesting nestings[] = {
    {"calls", {JVMTI_EVENT_METHOD_ENTRY, JVMTI_EVENT_METHOD_EXIT}},
    {"recovers", {JVMTI_EVENT_EXCEPTION, JVMTI_EVENT_EXCEPTION_CATCH, JVMTI_EVENT_METHOD_EXIT}},
    {"steps", {JVMTI_EVENT_SINGLE_STEP, JVMTI_EVENT_BREAKPOINT}},
    {"counts", {JVMTI_EVENT_FIELD_ACCESS, JVMTI_EVENT_FIELD_MODIFICATION}},
    {"loads", {JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_CLASS_PREPARE}},
    {"waits", {JVMTI_EVENT_MONITOR_WAIT}},
    {"reflects", {JVMTI_EVENT_VM_OBJECT_ALLOC}},
};

static _Thread_local const Nesting *nesting;
static EventLog nested_events;

static bool has_event(const jvmtiEvent *events, jvmtiEvent kind) {
    while (*events && *events != kind)
        events++;
    return *events;
}

static bool can_nest(const Nesting *each) {
    for (const jvmtiEvent *kind = each->events; *kind; kind++)
        if (!can_send(*kind)) return false;
    return true;
}

static void hold_nestings(const char *id) {
    for (int i = 0; i < COUNT_OF(nestings); i++) {
        for (const jvmtiEvent *kind = nestings[i].events; *kind; kind++)
            if (!holds_event(ID("%s/%s", id, nestings[i].errand), *kind)) break;
    }
}

// The breakpoint and the watches stay to the end.
static void request_nested_events(void) {
    static bool is_done;
    if (is_done) return;
    is_done = true;
    jmethodID steps = find_method(errands, "steps");
    jfieldID tally = find_declared_field(errands, "tally");
    if (!steps || !tally) return;
    if (can_send(JVMTI_EVENT_BREAKPOINT)) REQUIRE(JVMTI(SetBreakpoint, steps, 0));
    if (can_send(JVMTI_EVENT_FIELD_ACCESS)) REQUIRE(JVMTI(SetFieldAccessWatch, errands, tally));
    if (can_send(JVMTI_EVENT_FIELD_MODIFICATION))
        REQUIRE(JVMTI(SetFieldModificationWatch, errands, tally));
}

// Leaves out what the class library does on the errand's behalf. Of the steps it keeps those at the
// start of a method, since a VM need not have a location at every instruction.
static bool is_of_errand(const Event *event) {
    if (event->kind == JVMTI_EVENT_SINGLE_STEP && event->location != 0) return false;
    if (event->method) return is_errand(event->jni, event->method);
    Text subject = event_subject(event);
    return strcmp(subject.s, "Visitor") == 0 || strcmp(subject.s, "door") == 0 ||
           strcmp(subject.s, "Item[]") == 0;
}

static void log_if_nested(const Event *event) {
    if (nesting && has_event(nesting->events, event->kind) && is_of_errand(event))
        log_add(&nested_events, "%s", event_text(event).s);
}

static void switch_events(const jvmtiEvent *events, const jvmtiEvent *except, jvmtiEventMode mode,
                          jthread thread) {
    for (; *events; events++) {
        if (can_send(*events) && !has_event(except, *events))
            REQUIRE(JVMTI(SetEventNotificationMode, mode, *events,
                          is_enabled_globally(*events) ? NULL : thread));
    }
}

// Runs each errand with its events on. `already_on` are those that the thread has, and must keep.
static void raise_nested_events(JNIEnv *jni, const jvmtiEvent *already_on) {
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    request_nested_events();
    for (const Nesting *each = nestings; each < nestings + COUNT_OF(nestings); each++) {
        if (!can_nest(each)) continue;
        switch_events(each->events, already_on, JVMTI_ENABLE, self);
        nesting = each;
        Text result = run_errand(jni, each->errand);
        nesting = NULL;
        switch_events(each->events, already_on, JVMTI_DISABLE, self);
        found(each->errand, text("%s; %s", log_take(&nested_events).s, result.s));
    }
}

#endif
