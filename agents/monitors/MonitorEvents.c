// Logs the four monitor events of the thread named "target".
#include <stdatomic.h>
#include <string.h>

#include "support/gate.h"

static EventLog events;
static atomic_bool asking_for_contended;

// The class library contends for monitors of its own.
static bool is_fixture_monitor(JNIEnv *jni, jobject object) {
    return !object || is_instance(jni, object, "gate/Named") ||
           strstr(object_name(jni, object).s, "MonitorEvents");
}

static Text contended_name(JNIEnv *jni) {
    jobject monitor = NULL;
    jvmtiError error = JVMTI(GetCurrentContendedMonitor, NULL, &monitor);
    return error ? error_name(error) : object_name(jni, monitor);
}

// Going by the current thread, so that a wrong thread argument shows instead of being dropped.
static void record(JNIEnv *jni, jthread thread, const char *event, jobject object,
                   const char *detail) {
    jthread current = NULL;
    if (JVMTI(GetCurrentThread, &current) || strcmp(thread_name(jni, current).s, "target") != 0)
        return;
    Text entry = text("%s %s", event, object_name(jni, object).s);
    if (*detail) text_add(&entry, " ", "%s", detail);
    if (!JNI(IsSameObject, thread, current))
        text_add(&entry, " ", "for %s", thread_name(jni, thread).s);
    if (asking_for_contended) text_add(&entry, " ", "contending for %s", contended_name(jni).s);
    log_add(&events, "%s", entry.s);
}

static void JNICALL on_enter(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jobject object) {
    if (is_fixture_monitor(jni, object)) record(jni, thread, "enter", object, "");
}

static void JNICALL on_entered(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jobject object) {
    if (is_fixture_monitor(jni, object)) record(jni, thread, "entered", object, "");
}

static void JNICALL on_wait(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jobject object,
                            jlong timeout) {
    record(jni, thread, "wait", object, text("0x%llx", (long long)timeout).s);
}

static void JNICALL on_waited(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jobject object,
                              jboolean timed_out) {
    record(jni, thread, "waited", object, timed_out ? "timed-out" : "woken");
}

NATIVE(void, MonitorEvents_setMode, jboolean enabled, jint event, jthread thread) {
    REQUIRE(JVMTI(SetEventNotificationMode, enabled ? JVMTI_ENABLE : JVMTI_DISABLE,
                  (jvmtiEvent)event, thread));
}

NATIVE(void, MonitorEvents_askForContended, jboolean asking) {
    asking_for_contended = asking && HOLDS("asking", .can_get_current_contended_monitor = 1);
}

// The pause lets an event that must not come yet come.
NATIVE(void, MonitorEvents_awaitEvent) {
    log_await(&events, 1);
    let_others_run();
}

NATIVE(jstring, MonitorEvents_take) {
    return JNI(NewStringUTF, log_take(&events).s);
}

NATIVE(void, MonitorEvents_enterByJni, jobject monitor) {
    if (JNI(MonitorEnter, monitor) == JNI_OK) JNI(MonitorExit, monitor);
}

NATIVE(void, MonitorEvents_runPinned, jobject body) {
    jmethodID run = JNI(GetMethodID, JNI(GetObjectClass, body), "run", "()V");
    if (run) JNI(CallVoidMethod, body, run);
    no_exception(jni);
}

NATIVE(void, MonitorEvents_checkWithoutCapability) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
#define CHECK_REFUSED(name, event)                \
    CHECK_ERROR(name "/SetEventNotificationMode", \
                CALL(bare, SetEventNotificationMode, JVMTI_ENABLE, event, NULL))
    CHECK_REFUSED("MonitorContendedEnter", JVMTI_EVENT_MONITOR_CONTENDED_ENTER);
    CHECK_REFUSED("MonitorContendedEntered", JVMTI_EVENT_MONITOR_CONTENDED_ENTERED);
    CHECK_REFUSED("MonitorWait", JVMTI_EVENT_MONITOR_WAIT);
    CHECK_REFUSED("MonitorWaited", JVMTI_EVENT_MONITOR_WAITED);
    CALL(bare, DisposeEnvironment);
}

ON_LOAD {
    WANT(.can_generate_monitor_events = 1, .can_get_current_contended_monitor = 1);
    const char *scopes[] = {"platform", "virtual", "pinned"};
    for (int i = 0; i < COUNT_OF(scopes); i++)
        HOLDS(scopes[i], .can_generate_monitor_events = 1);
    ON_EVENT(MonitorContendedEnter, on_enter);
    ON_EVENT(MonitorContendedEntered, on_entered);
    ON_EVENT(MonitorWait, on_wait);
    ON_EVENT(MonitorWaited, on_waited);
}
