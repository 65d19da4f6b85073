// Lists the caller's monitors, and gives the three functions of a thread's monitors bad arguments.
#include "monitors/monitor_names.h"

enum { LOCAL_CAPACITY = 128 };

NATIVE(void, OwnedMonitors_check, jstring id) {
    check_owned(jni, ID("%s/", string_text(jni, id).s), NULL);
}

NATIVE(void, OwnedMonitors_checkNativeMethod) {
    check_owned(jni, "native-method/", NULL);
}

// Not released in the reverse order of entry, which only JNI allows.
NATIVE(void, OwnedMonitors_checkJni, jobject first, jobject second) {
    JNI(MonitorEnter, first);
    JNI(MonitorEnter, second);
    check_owned(jni, "jni/", NULL);
    JNI(MonitorExit, first);
    check_owned(jni, "jni-first-released/", NULL);
    JNI(MonitorExit, second);
}

// Each monitor is an array that holds the depth of the frame which entered it.
static jint depth_held_by(JNIEnv *jni, jobject monitor) {
    jint depth = -1;
    if (is_instance(jni, monitor, "[I")) JNI(GetIntArrayRegion, monitor, 0, 1, &depth);
    return no_exception(jni) ? depth : -1;
}

static Text sum_depths(JNIEnv *jni, jobject *monitors, jint count) {
    int sum = 0;
    for (jint i = 0; i < count; i++)
        sum += depth_held_by(jni, monitors[i]);
    deallocate((void *)monitors);
    return text("%d monitors, whose numbers add up to %d", (int)count, sum);
}

static Text match_depths(JNIEnv *jni, jvmtiMonitorStackDepthInfo *owned, jint count) {
    int right = 0;
    for (jint i = 0; i < count; i++)
        right += owned[i].stack_depth == depth_held_by(jni, owned[i].monitor);
    deallocate(owned);
    return text("%d of %d at their depth", right, (int)count);
}

NATIVE(void, OwnedMonitors_checkNested) {
    if (JNI(EnsureLocalCapacity, 2 * LOCAL_CAPACITY) != JNI_OK) return;
    jint count = 0;
    jobject *monitors = NULL;
    HOLDS("many/GetOwnedMonitorInfo", .can_get_owned_monitor_info = 1);
    CHECK("many/GetOwnedMonitorInfo", JVMTI(GetOwnedMonitorInfo, NULL, &count, &monitors), "%s",
          sum_depths(jni, monitors, count).s);
    jvmtiMonitorStackDepthInfo *owned = NULL;
    HOLDS("many/GetOwnedMonitorStackDepthInfo", .can_get_owned_monitor_stack_depth_info = 1);
    CHECK("many/GetOwnedMonitorStackDepthInfo",
          JVMTI(GetOwnedMonitorStackDepthInfo, NULL, &count, &owned), "%s",
          match_depths(jni, owned, count).s);
}

// The monitor stays entered: nothing is left to exit it by.
NATIVE(void, OwnedMonitors_checkUnreachable) {
    jobject object = JNI(NewIntArray, 1);
    if (!no_exception(jni)) return;
    JNI(MonitorEnter, object);
    JNI(DeleteLocalRef, object);
    if (REQUIRE(JVMTI(ForceGarbageCollection))) check_owned(jni, "", NULL);
}

static void check_refusal(const char *flaw, jvmtiEnv *env, jthread thread) {
    jint count = 0;
    jobject *monitors = NULL;
    jvmtiMonitorStackDepthInfo *owned = NULL;
    jobject monitor = NULL;
    CHECK_ERROR(ID("GetOwnedMonitorInfo/%s", flaw),
                CALL(env, GetOwnedMonitorInfo, thread, &count, &monitors));
    CHECK_ERROR(ID("GetOwnedMonitorStackDepthInfo/%s", flaw),
                CALL(env, GetOwnedMonitorStackDepthInfo, thread, &count, &owned));
    CHECK_ERROR(ID("GetCurrentContendedMonitor/%s", flaw),
                CALL(env, GetCurrentContendedMonitor, thread, &monitor));
}

NATIVE(void, OwnedMonitors_checkArguments) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    check_refusal("no-capability", bare, NULL);
    CALL(bare, DisposeEnvironment);
    HOLDS("GetOwnedMonitorInfo", .can_get_owned_monitor_info = 1);
    HOLDS("GetOwnedMonitorStackDepthInfo", .can_get_owned_monitor_stack_depth_info = 1);
    HOLDS("GetCurrentContendedMonitor", .can_get_current_contended_monitor = 1);
    jint count = 0;
    jobject *monitors = NULL;
    jvmtiMonitorStackDepthInfo *owned = NULL;
    CHECK_ERROR("GetOwnedMonitorInfo/null-count",
                JVMTI(GetOwnedMonitorInfo, NULL, NULL, &monitors));
    CHECK_ERROR("GetOwnedMonitorInfo/null-result", JVMTI(GetOwnedMonitorInfo, NULL, &count, NULL));
    CHECK_ERROR("GetOwnedMonitorStackDepthInfo/null-count",
                JVMTI(GetOwnedMonitorStackDepthInfo, NULL, NULL, &owned));
    CHECK_ERROR("GetOwnedMonitorStackDepthInfo/null-result",
                JVMTI(GetOwnedMonitorStackDepthInfo, NULL, &count, NULL));
    CHECK_ERROR("GetCurrentContendedMonitor/null-result",
                JVMTI(GetCurrentContendedMonitor, NULL, NULL));
    check_refusal("not-a-thread", jvmti, klass);
}

ON_LOAD {
    WANT(.can_get_owned_monitor_info = 1, .can_get_owned_monitor_stack_depth_info = 1,
         .can_get_current_contended_monitor = 1);
}
