// Symbolic forms of what the monitor functions return. Each one frees what it is given.
#ifndef MONITORS_MONITOR_NAMES_H
#define MONITORS_MONITOR_NAMES_H

#include <stdlib.h>
#include <string.h>

#include "support/gate.h"

static inline int compare_texts(const void *left, const void *right) {
    return strcmp(((const Text *)left)->s, ((const Text *)right)->s);
}

// The specification gives none of these lists an order.
static inline Text join_sorted(Text *names, jint count) {
    if (!names) return text("<no memory for %d names>", (int)count);
    qsort(names, (size_t)count, sizeof *names, compare_texts);
    Text list = text("%s", count ? "" : "none");
    for (jint i = 0; i < count; i++)
        text_add(&list, " ", "%s", names[i].s);
    free(names);
    return list;
}

static inline Text take_object(JNIEnv *jni, jobject object) {
    Text name = object_name(jni, object);
    JNI(DeleteLocalRef, object);
    return name;
}

// "inner-lock outer-lock", or "none"
static inline Text take_objects(JNIEnv *jni, jobject *objects, jint count) {
    Text *names = count < 0 ? NULL : calloc((size_t)count + 1, sizeof *names);
    for (jint i = 0; names && i < count; i++)
        names[i] = take_object(jni, objects[i]);
    deallocate((void *)objects);
    return join_sorted(names, count);
}

static inline Text frame_name(jthread thread, jint depth) {
    if (depth == -1) return text("unknown");
    jmethodID method = NULL;
    jlocation location = 0;
    jvmtiError error = JVMTI(GetFrameLocation, thread, depth, &method, &location);
    return error ? text("<%s>", error_name(error).s) : method_name(method);
}

// "outer-lock@outer", with the method of the frame at each depth
static inline Text take_depths(JNIEnv *jni, jthread thread, jvmtiMonitorStackDepthInfo *owned,
                               jint count) {
    Text *names = count < 0 ? NULL : calloc((size_t)count + 1, sizeof *names);
    for (jint i = 0; names && i < count; i++)
        names[i] = text("%s@%s", take_object(jni, owned[i].monitor).s,
                        frame_name(thread, owned[i].stack_depth).s);
    deallocate(owned);
    return join_sorted(names, count);
}

typedef struct {
    Text owner; // "main x2"
    Text waiters;
    Text notify_waiters;
} UsageNames;

static inline jvmtiError usage_names(JNIEnv *jni, jobject object, UsageNames *names) {
    // Not zero, so that a count which the VM leaves unset shows.
    jvmtiMonitorUsage usage = {.entry_count = -1, .waiter_count = -1, .notify_waiter_count = -1};
    jvmtiError error = JVMTI(GetObjectMonitorUsage, object, &usage);
    if (error) return error;
    names->owner = text("%s x%d", take_object(jni, usage.owner).s, (int)usage.entry_count);
    names->waiters = take_objects(jni, usage.waiters, usage.waiter_count);
    names->notify_waiters = take_objects(jni, usage.notify_waiters, usage.notify_waiter_count);
    return JVMTI_ERROR_NONE;
}

// Three checks below `id`, so that a defect in one field does not hide the others.
static inline void check_usage(JNIEnv *jni, const char *id, jobject object) {
    UsageNames names;
    CHECK(ID("%s/owner", id), usage_names(jni, object, &names), "%s", names.owner.s);
    CHECK(ID("%s/waiters", id), usage_names(jni, object, &names), "%s", names.waiters.s);
    CHECK(ID("%s/notify-waiters", id), usage_names(jni, object, &names), "%s",
          names.notify_waiters.s);
}

// Both functions that list a thread's monitors.
static inline void check_owned(JNIEnv *jni, const char *prefix, jthread thread) {
    jint count = -1;
    jobject *monitors = NULL;
    Text id = text("%sGetOwnedMonitorInfo", prefix);
    if (HOLDS(id.s, .can_get_owned_monitor_info = 1))
        CHECK(id.s, JVMTI(GetOwnedMonitorInfo, thread, &count, &monitors), "%s",
              take_objects(jni, monitors, count).s);
    count = -1;
    jvmtiMonitorStackDepthInfo *owned = NULL;
    id = text("%sGetOwnedMonitorStackDepthInfo", prefix);
    if (HOLDS(id.s, .can_get_owned_monitor_stack_depth_info = 1))
        CHECK(id.s, JVMTI(GetOwnedMonitorStackDepthInfo, thread, &count, &owned), "%s",
              take_depths(jni, thread, owned, count).s);
}

#endif
