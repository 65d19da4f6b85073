// Lists with no elements, and buffers with no room to spare.
#include <string.h>

#include "support/gate.h"

// Each result starts as a pointer, so one that the VM leaves unwritten does not pass for NULL.
static char unwritten;
#define UNWRITTEN ((void *)&unwritten)

static Text list_text(jint count, void *list) {
    if (list == UNWRITTEN) return text("%d elements, and the pointer is not written", count);
    deallocate(list);
    return text("%d elements, %s", count, list ? "not NULL" : "NULL");
}

// For a function whose last parameters are a count and a list.
#define CHECK_EMPTY(id, type, function, ...)                         \
    do {                                                             \
        jint count = -1;                                             \
        type *list = UNWRITTEN;                                      \
        CHECK(id, JVMTI(function, __VA_ARGS__, &count, &list), "%s", \
              list_text(count, (void *)list).s);                     \
    } while (0)

static void check_usage(JNIEnv *jni, const char *id, jobject object) {
    jvmtiMonitorUsage usage = {.waiters = UNWRITTEN, .notify_waiters = UNWRITTEN};
    if (CHECK(id, JVMTI(GetObjectMonitorUsage, object, &usage), "%s; %s",
              list_text(usage.waiter_count, (void *)usage.waiters).s,
              list_text(usage.notify_waiter_count, (void *)usage.notify_waiters).s))
        JNI(DeleteLocalRef, usage.owner);
}

NATIVE(void, ListEnds_checkEmpty, jclass bare, jthreadGroup group) {
    CHECK_EMPTY("GetClassMethods", jmethodID, GetClassMethods, bare);
    CHECK_EMPTY("GetClassFields", jfieldID, GetClassFields, bare);
    CHECK_EMPTY("GetImplementedInterfaces", jclass, GetImplementedInterfaces, bare);
    jclass array = JNI(FindClass, "[I");
    if (!no_exception(jni)) return;
    CHECK_EMPTY("GetClassMethods/array", jmethodID, GetClassMethods, array);
    CHECK_EMPTY("GetClassFields/array", jfieldID, GetClassFields, array);
    CHECK_EMPTY("GetImplementedInterfaces/array", jclass, GetImplementedInterfaces, array);

    jint count = -1, group_count = -1;
    jobject *objects = UNWRITTEN, *groups = UNWRITTEN;
    CHECK("GetThreadGroupChildren",
          JVMTI(GetThreadGroupChildren, group, &count, &objects, &group_count, &groups), "%s; %s",
          list_text(count, (void *)objects).s, list_text(group_count, (void *)groups).s);
    jlong *tags = UNWRITTEN;
    objects = UNWRITTEN;
    if (HOLDS("GetObjectsWithTags", .can_tag_objects = 1))
        CHECK("GetObjectsWithTags",
              JVMTI(GetObjectsWithTags, 1, &(jlong){1}, &count, &objects, &tags), "%s; %s",
              list_text(count, (void *)objects).s, list_text(count, tags).s);
    if (!HOLDS("GetObjectMonitorUsage", .can_get_monitor_info = 1)) return;
    check_usage(jni, "GetObjectMonitorUsage/free", group);
    if (JNI(MonitorEnter, group) != JNI_OK) return;
    check_usage(jni, "GetObjectMonitorUsage/owned", group);
    JNI(MonitorExit, group);
}

enum { FENCE = 0x5a };

static const char *fence_text(const void *fence, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)fence)[i] != FENCE) return "it writes past the buffer";
    return "nothing is written past the buffer";
}

static void check_buffers(jthread unstarted) {
    enum { ROOM = 2, SPARE = 64 };
    jvmtiFrameInfo frames[ROOM + SPARE];
    jvmtiError results[1 + SPARE];
    jint count = 0;
    memset(frames, FENCE, sizeof frames);
    CHECK("GetStackTrace", JVMTI(GetStackTrace, NULL, 1, ROOM, frames, &count), "%s",
          fence_text(frames + ROOM, SPARE * sizeof *frames));
    HOLDS("SuspendThreadList", .can_suspend = 1);
    HOLDS("ResumeThreadList", .can_suspend = 1);
    memset(results, FENCE, sizeof results);
    CHECK("SuspendThreadList", JVMTI(SuspendThreadList, 1, &unstarted, results), "%s",
          fence_text(results + 1, SPARE * sizeof *results));
    memset(results, FENCE, sizeof results);
    CHECK("ResumeThreadList", JVMTI(ResumeThreadList, 1, &unstarted, results), "%s",
          fence_text(results + 1, SPARE * sizeof *results));
}

NATIVE(void, ListEnds_checkOwnThread, jthread unstarted) {
    if (HOLDS("GetOwnedMonitorInfo", .can_get_owned_monitor_info = 1))
        CHECK_EMPTY("GetOwnedMonitorInfo", jobject, GetOwnedMonitorInfo, NULL);
    if (HOLDS("GetOwnedMonitorStackDepthInfo", .can_get_owned_monitor_stack_depth_info = 1))
        CHECK_EMPTY("GetOwnedMonitorStackDepthInfo", jvmtiMonitorStackDepthInfo,
                    GetOwnedMonitorStackDepthInfo, NULL);
    check_buffers(unstarted);
}

ON_LOAD {
    WANT(.can_tag_objects = 1, .can_get_monitor_info = 1, .can_get_owned_monitor_info = 1,
         .can_get_owned_monitor_stack_depth_info = 1, .can_suspend = 1);
}
