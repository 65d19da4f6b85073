// Asks, in each situation, which monitors the thread owns and which one it contends for.
#include "monitors/monitor_names.h"

static bool uses_monitor(const Situation *at) {
    return strstr(at->state, "waiting") || strstr(at->state, "notified") ||
           strstr(at->state, "blocked");
}

static void probe_usage(JNIEnv *jni, const Situation *at) {
    if (!HOLDS("GetObjectMonitorUsage", .can_get_monitor_info = 1)) return;
    UsageNames names;
    if (at->locking)
        CHECK("GetObjectMonitorUsage/outer-lock",
              usage_names(jni, target_field(jni, at, "outerLock"), &names), "%s", names.owner.s);
    else if (uses_monitor(at))
        check_usage(jni, "GetObjectMonitorUsage", target_field(jni, at, "monitor"));
}

static void probe(JNIEnv *jni, const Situation *at) {
    check_owned(jni, "", at->thread);
    jobject contended = at->target; // not NULL, so that a result which the VM leaves unset shows
    if (HOLDS("GetCurrentContendedMonitor", .can_get_current_contended_monitor = 1))
        CHECK("GetCurrentContendedMonitor",
              JVMTI(GetCurrentContendedMonitor, at->thread, &contended), "%s",
              object_name(jni, contended).s);
    if (at->kind != KIND_CARRIER) probe_usage(jni, at);
}

ON_LOAD {
    WANT(.can_get_owned_monitor_info = 1, .can_get_owned_monitor_stack_depth_info = 1,
         .can_get_current_contended_monitor = 1, .can_get_monitor_info = 1);
    use_situations(probe, NULL);
}
