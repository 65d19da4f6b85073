// Lists with no elements, and buffers with no room to spare. support/audit.c says if a list is not
// NULL then, or if the VM writes past a buffer.
#include "support/gate.h"

static Text list_text(jint count, void *list) {
    deallocate(list);
    return text("%d elements", count);
}

// For a function whose last parameters are a count and a list.
#define CHECK_EMPTY(id, type, function, ...)                         \
    do {                                                             \
        jint count = -1;                                             \
        type *list = NULL;                                           \
        CHECK(id, JVMTI(function, __VA_ARGS__, &count, &list), "%s", \
              list_text(count, (void *)list).s);                     \
    } while (0)

static void check_usage(JNIEnv *jni, const char *id, jobject object) {
    jvmtiMonitorUsage usage = {.waiter_count = -1, .notify_waiter_count = -1};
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

    jobject loader = NULL;
    CHECK("GetClassLoader/array", JVMTI(GetClassLoader, array, &loader), "%s",
          object_name(jni, loader).s);

    jint count = -1, group_count = -1;
    jobject *objects = NULL, *groups = NULL;
    CHECK("GetThreadGroupChildren",
          JVMTI(GetThreadGroupChildren, group, &count, &objects, &group_count, &groups), "%s; %s",
          list_text(count, (void *)objects).s, list_text(group_count, (void *)groups).s);
    jlong *tags = NULL;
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

static void check_buffers(jthread unstarted) {
    jvmtiFrameInfo frames[2];
    jvmtiError result = JVMTI_ERROR_NONE;
    jint count = 0;
    CHECK("GetStackTrace", JVMTI(GetStackTrace, NULL, 1, COUNT_OF(frames), frames, &count),
          "%d frames", count);
    HOLDS("SuspendThreadList", .can_suspend = 1);
    HOLDS("ResumeThreadList", .can_suspend = 1);
    CHECK_ERROR("SuspendThreadList", JVMTI(SuspendThreadList, 1, &unstarted, &result));
    CHECK_ERROR("ResumeThreadList", JVMTI(ResumeThreadList, 1, &unstarted, &result));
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
