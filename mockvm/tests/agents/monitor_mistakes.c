// Mistakes with raw monitors.
#include "mistakes.h"

static jrawMonitorID create(const char *name) {
    jrawMonitorID monitor = NULL;
    JVMTI(CreateRawMonitor, name, &monitor);
    return monitor;
}

static jrawMonitorID lock;

static void enter_for_good(UNUSED JNIEnv *jni) {
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RawMonitorWait, lock, 1);
    JVMTI(RawMonitorExit, lock);
}

static void JNICALL wait_for_good(UNUSED jvmtiEnv *env, UNUSED JNIEnv *jni, void *monitor) {
    JVMTI(RawMonitorEnter, monitor);
    JVMTI(RawMonitorNotifyAll, monitor);
    for (;;)
        JVMTI(RawMonitorWait, monitor, 0);
}

MISTAKE(keep_monitor) {
    lock = create("the lock");
    if (wrong) {
        on_attached_thread(enter_for_good);
        return;
    }
    jclass thread = JNI(FindClass, "java/lang/Thread");
    JVMTI(RawMonitorEnter, lock);
    JVMTI(RunAgentThread, JNI(NewObject, thread, JNI(GetMethodID, thread, "<init>", "()V")),
          wait_for_good, lock, JVMTI_THREAD_NORM_PRIORITY);
    JVMTI(RawMonitorWait, lock, 0);
    JVMTI(RawMonitorExit, lock);
}

MISTAKE(notify_unowned) {
    jrawMonitorID monitor = create("monitor");
    JVMTI(RawMonitorEnter, monitor);
    if (wrong) JVMTI(RawMonitorExit, monitor);
    JVMTI(RawMonitorNotify, monitor);
    JVMTI(DestroyRawMonitor, monitor);
}

static void enter_both(jrawMonitorID outer, jrawMonitorID inner) {
    JVMTI(RawMonitorEnter, outer);
    JVMTI(RawMonitorEnter, inner);
    JVMTI(RawMonitorExit, inner);
    JVMTI(RawMonitorExit, outer);
}

// Under a third monitor, the two orders cannot meet.
MISTAKE(enter_in_both_orders) {
    jrawMonitorID guard = create("guard"), first = create("first"), second = create("second");
    JVMTI(RawMonitorEnter, guard);
    enter_both(first, second);
    if (wrong) JVMTI(RawMonitorExit, guard);
    enter_both(second, first);
    if (!wrong) JVMTI(RawMonitorExit, guard);
}

MISTAKE(enter_in_a_ring) {
    jrawMonitorID first = create("first"), second = create("second"), third = create("third");
    enter_both(first, second);
    enter_both(second, third);
    enter_both(wrong ? third : first, wrong ? first : third);
}

// On waking, the waiter enters the outer monitor while it holds the inner one.
MISTAKE(wait_on_outer) {
    jrawMonitorID outer = create("outer"), inner = create("inner");
    JVMTI(RawMonitorEnter, outer);
    JVMTI(RawMonitorEnter, inner);
    JVMTI(RawMonitorWait, wrong ? outer : inner, 1);
    JVMTI(RawMonitorExit, inner);
    JVMTI(RawMonitorExit, outer);
}

MISTAKE(use_destroyed) {
    jrawMonitorID doomed = create("doomed"), other = create("other");
    JVMTI(DestroyRawMonitor, doomed);
    JVMTI(DestroyRawMonitor, wrong ? doomed : other);
}

MISTAKE(leak_monitors) {
    MANY_TIMES {
        jrawMonitorID monitor = create("one of many");
        if (!wrong) JVMTI(DestroyRawMonitor, monitor);
    }
}
