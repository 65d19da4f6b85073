#include <stdarg.h>
#include <string.h>

#include "support/gate.h"

#define PREFIX "com.sun.hotspot.events."

static jint mount_index = -1;
static jint unmount_index = -1;
static EventLog story;

static void record(const char *event, va_list arguments) {
    JNIEnv *jni = va_arg(arguments, JNIEnv *);
    jthread thread = va_arg(arguments, jthread);
    if (strcmp(thread_name(jni, thread).s, "subject") != 0) return;
    jthread current = NULL;
    JVMTI(GetCurrentThread, &current);
    log_add(&story, "%s%s", event, JNI(IsSameObject, current, thread) ? "" : " on another thread");
}

static void JNICALL on_mount(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    record("mount", arguments);
    va_end(arguments);
}

static void JNICALL on_unmount(jvmtiEnv *env, ...) {
    va_list arguments;
    va_start(arguments, env);
    record("unmount", arguments);
    va_end(arguments);
}

static void release(jvmtiExtensionEventInfo *info) {
    for (jint i = 0; i < info->param_count; i++)
        deallocate(info->params[i].name);
    deallocate(info->params);
    deallocate(info->short_description);
    deallocate(info->id);
}

NATIVE(jboolean, MountEvents_findEvents) {
    jint count = 0;
    jvmtiExtensionEventInfo *events = NULL;
    if (!REQUIRE(JVMTI(GetExtensionEvents, &count, &events))) return false;
    for (jint i = 0; i < count; i++) {
        jint index = events[i].extension_event_index;
        if (strcmp(events[i].id, PREFIX "VirtualThreadMount") == 0) mount_index = index;
        if (strcmp(events[i].id, PREFIX "VirtualThreadUnmount") == 0) unmount_index = index;
        release(&events[i]);
    }
    deallocate(events);
    if (mount_index >= 0 && unmount_index >= 0) return true;
    unsupported("", "needs the extension events for mount and unmount");
    return false;
}

NATIVE(void, MountEvents_setCallbacks, jboolean present) {
    REQUIRE(JVMTI(SetExtensionEventCallback, mount_index, present ? on_mount : NULL));
    REQUIRE(JVMTI(SetExtensionEventCallback, unmount_index, present ? on_unmount : NULL));
}

// A VM need not take an extension's index here, so an error means nothing.
NATIVE(void, MountEvents_setMode, jboolean enable, jthread thread) {
    (enable ? enable_event : disable_event)((jvmtiEvent)mount_index, thread);
    (enable ? enable_event : disable_event)((jvmtiEvent)unmount_index, thread);
}

NATIVE(void, MountEvents_napPinned) {
    // An exception goes on to the caller.
    jmethodID nap = find_method(klass, "nap");
    if (nap) JNI(CallStaticVoidMethod, klass, nap);
}

NATIVE(void, MountEvents_noteBody) {
    log_add(&story, "body");
}

NATIVE(void, MountEvents_forget) {
    log_take(&story);
}

NATIVE(void, MountEvents_report) {
    OBSERVE("story", "%s", log_take(&story).s);
}

ON_LOAD {
    NEED(.can_support_virtual_threads = 1);
}
