// Prints a monitor's owner and its two queues.
#include "monitors/monitor_names.h"

NATIVE(void, MonitorUsage_check, jstring id, jobject monitor) {
    check_usage(jni, string_text(jni, id).s, monitor);
}

NATIVE(void, MonitorUsage_checkEnteredByJni, jobject monitor) {
    JNI(MonitorEnter, monitor);
    check_usage(jni, "again-by-jni", monitor);
    JNI(MonitorExit, monitor);
}

NATIVE(void, MonitorUsage_checkArguments) {
    jvmtiMonitorUsage usage;
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("no-capability", CALL(bare, GetObjectMonitorUsage, klass, &usage));
    CALL(bare, DisposeEnvironment);
    if (!HOLDS("", .can_get_monitor_info = 1)) return;
    CHECK_ERROR("null-object", JVMTI(GetObjectMonitorUsage, NULL, &usage));
    CHECK_ERROR("null-result", JVMTI(GetObjectMonitorUsage, klass, NULL));
}

ON_LOAD {
    WANT(.can_get_monitor_info = 1);
    const char *scopes[] = {"alone", "platform", "mixed", "one", "interrupted"};
    for (int i = 0; i < COUNT_OF(scopes); i++)
        HOLDS(scopes[i], .can_get_monitor_info = 1);
}
