// Raw monitors in the live phase, on one thread and between several of one kind.
#include <stdatomic.h>

#include "support/gate.h"

enum { BRIEF_MILLIS = 20, NANOS_PER_MILLI = 1000000, WAITERS = 3, ROUNDS = 20, MAX_EXITS = 9 };

// What a helper thread does.
typedef enum { JOB_HOLD, JOB_ENTER, JOB_WAIT, JOB_COUNT } Job;

static jrawMonitorID monitor;
static atomic_int arrived;
static atomic_bool released;
static atomic_int counter;
static EventLog finished;

static bool new_monitor(void) {
    arrived = 0;
    released = false;
    counter = 0;
    log_take(&finished);
    return REQUIRE(JVMTI(CreateRawMonitor, "gate", &monitor));
}

static bool enter(int times) {
    for (int i = 0; i < times; i++)
        if (!REQUIRE(JVMTI(RawMonitorEnter, monitor))) return false;
    return true;
}

// Returns how often the caller had entered.
static int exit_fully(void) {
    int exits = 0;
    while (exits < MAX_EXITS && JVMTI(RawMonitorExit, monitor) == JVMTI_ERROR_NONE)
        exits++;
    return exits;
}

// The wait's result, and the entries that the caller has after it.
static Text wait_and_exit(jlong millis) {
    jvmtiError error = JVMTI(RawMonitorWait, monitor, millis);
    return text("%s x%d", error_name(error).s, exit_fully());
}

// Loses updates unless the monitor excludes the other threads.
static void count(void) {
    for (int round = 0; round < ROUNDS && enter(1); round++) {
        int before = counter;
        wait_pause(0);
        counter = before + 1;
        JVMTI(RawMonitorExit, monitor);
    }
}

NATIVE(void, RawMonitors_work, jint job) {
    if (job == JOB_COUNT) {
        count();
    } else if (job == JOB_ENTER) {
        arrived++;
        if (enter(1)) log_add(&finished, "entered");
        exit_fully();
    } else if (job == JOB_WAIT && enter(2)) {
        arrived++;
        log_add(&finished, "%s", wait_and_exit(0).s);
    } else if (job == JOB_HOLD && enter(1)) {
        arrived++;
        WAIT_UNTIL(released);
        log_add(&finished, "x%d", exit_fully());
    }
}

static jthread start_helper(JNIEnv *jni, jclass fixture, Job job) {
    jmethodID start = JNI(GetStaticMethodID, fixture, "startHelper", "(I)Ljava/lang/Thread;");
    jthread helper = start ? JNI(CallStaticObjectMethod, fixture, start, (jint)job) : NULL;
    return no_exception(jni) ? helper : NULL;
}

static bool await_arrivals(int helpers) {
    WAIT_UNTIL(arrived == helpers);
    if (arrived != helpers) blocked("", "only %d of %d threads arrived", arrived, helpers);
    return arrived == helpers;
}

static void join_helpers(JNIEnv *jni, jclass fixture) {
    jmethodID join = JNI(GetStaticMethodID, fixture, "joinHelpers", "()V");
    if (join) JNI(CallStaticVoidMethod, fixture, join);
    no_exception(jni);
}

// What has finished once that many have, and any others have had their chance.
static Text take_finished(int helpers) {
    log_await(&finished, helpers);
    let_others_run();
    return log_take(&finished);
}

static void check_not_owner(const char *id) {
    CHECK_ERROR(ID("%s/RawMonitorWait", id), JVMTI(RawMonitorWait, monitor, 1));
    CHECK_ERROR(ID("%s/RawMonitorNotify", id), JVMTI(RawMonitorNotify, monitor));
    CHECK_ERROR(ID("%s/RawMonitorNotifyAll", id), JVMTI(RawMonitorNotifyAll, monitor));
    CHECK_ERROR(ID("%s/RawMonitorExit", id), JVMTI(RawMonitorExit, monitor));
}

static void check_entries(JNIEnv *jni UNUSED, jclass fixture UNUSED) {
    check_not_owner("free");
    IN_SEQUENCE("RawMonitorEnter/entry-1", "RawMonitorEnter/entry-2", "RawMonitorEnter/entry-3",
                "RawMonitorExit/exits-after-three-entries");
    IN_SEQUENCE("CreateRawMonitor", "DestroyRawMonitor/free");
    for (int i = 1; i <= 3; i++)
        CHECK_ERROR(ID("RawMonitorEnter/entry-%d", i), JVMTI(RawMonitorEnter, monitor));
    // Creating a second one of the same name must not give the first again.
    jrawMonitorID twin = NULL;
    if (CHECK_ERROR("CreateRawMonitor/same-name", JVMTI(CreateRawMonitor, "gate", &twin))) {
        CHECK_ERROR("CreateRawMonitor/starts-free", JVMTI(RawMonitorExit, twin));
        CHECK_ERROR("DestroyRawMonitor/free", JVMTI(DestroyRawMonitor, twin));
    }
    OBSERVE("RawMonitorExit/exits-after-three-entries", "%d", exit_fully());
    if (!REQUIRE(JVMTI(CreateRawMonitor, "", &twin))) return;
    for (int i = 0; i < 2; i++)
        if (!REQUIRE(JVMTI(RawMonitorEnter, twin))) return;
    CHECK_ERROR("DestroyRawMonitor/entered-twice", JVMTI(DestroyRawMonitor, twin));
}

static void check_timeout(JNIEnv *jni UNUSED, jclass fixture UNUSED) {
    jlong before = 0;
    jlong after = 0;
    if (!enter(2)) return;
    // With nobody waiting these are lost, so they must not end the wait that follows.
    CHECK_ERROR("RawMonitorNotify/no-waiter", JVMTI(RawMonitorNotify, monitor));
    CHECK_ERROR("RawMonitorNotifyAll/no-waiter", JVMTI(RawMonitorNotifyAll, monitor));
    if (!REQUIRE(JVMTI(GetTime, &before))) return;
    bool waited = OBSERVE("RawMonitorWait/timed", "%s", wait_and_exit(BRIEF_MILLIS).s);
    if (!waited)
        blocked("RawMonitorWait/took-its-time", "the wait was left out");
    else if (REQUIRE(JVMTI(GetTime, &after))) // Clocks differ in their grain, so half will do.
        OBSERVE("RawMonitorWait/took-its-time", "%s half of the timeout",
                (after - before) / NANOS_PER_MILLI >= BRIEF_MILLIS / 2 ? "at least" : "less than");
}

static void check_other_owner(JNIEnv *jni, jclass fixture) {
    if (!start_helper(jni, fixture, JOB_HOLD) || !await_arrivals(1)) return;
    check_not_owner("foreign");
    CHECK_ERROR("foreign/DestroyRawMonitor", JVMTI(DestroyRawMonitor, monitor));
    released = true;
    OBSERVE("RawMonitorExit/owner-undisturbed", "%s", take_finished(1).s);
}

static void check_exclusion(JNIEnv *jni, jclass fixture) {
    if (!enter(2) || !start_helper(jni, fixture, JOB_ENTER) || !await_arrivals(1)) return;
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorEnter/while-owned", "%s", take_finished(0).s);
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorEnter/once-free", "%s", take_finished(1).s);
    for (int i = 0; i < WAITERS; i++)
        if (!start_helper(jni, fixture, JOB_COUNT)) return;
    join_helpers(jni, fixture);
    OBSERVE("RawMonitorEnter/updates", "%d", counter);
}

// The helpers arrive as owners, so entering after them proves that they are waiting.
static void check_notification(JNIEnv *jni, jclass fixture) {
    IN_SEQUENCE("RawMonitorNotify/before-exit", "RawMonitorNotify/woken",
                "RawMonitorNotifyAll/before-exit", "RawMonitorNotifyAll/woken");
    for (int i = 0; i < WAITERS; i++)
        if (!start_helper(jni, fixture, JOB_WAIT)) return;
    if (!await_arrivals(WAITERS) || !enter(1)) return;
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorWait/before-notify", "%s", take_finished(0).s);
    if (!enter(1)) return;
    // With no notification there is nobody to wait for, and two whole waits would outlast the
    // scope.
    bool notified = CHECK("RawMonitorNotify/before-exit", JVMTI(RawMonitorNotify, monitor), "%s",
                          take_finished(0).s);
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorNotify/woken", "%s", take_finished(notified ? 1 : 0).s);
    if (!enter(1)) return;
    notified = CHECK("RawMonitorNotifyAll/before-exit", JVMTI(RawMonitorNotifyAll, monitor), "%s",
                     take_finished(0).s);
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorNotifyAll/woken", "%s", take_finished(notified ? WAITERS - 1 : 0).s);
}

// The helper wants the monitor, by entering it or by coming back from a wait, while suspended.
static void check_suspended(JNIEnv *jni, jclass fixture, const char *id, Job job) {
    if (!HOLDS(id, .can_suspend = 1)) return;
    // The set-up itself can bring a VM down, and a relaunch must then leave that out too.
    if (!check_begin("%s/meanwhile", id)) {
        earlier_checks_ran(ID("%s/once-resumed", id));
        return;
    }
    if (job == JOB_ENTER && !enter(1)) return;
    jthread helper = start_helper(jni, fixture, job);
    if (!helper || !await_arrivals(1) || !enter(1)) return;
    let_others_run();
    if (!REQUIRE(JVMTI(SuspendThread, helper))) return;
    JVMTI(RawMonitorNotify, monitor);
    exit_fully();
    let_others_run();
    // Asked through another helper, since entering here could block for good.
    if (start_helper(jni, fixture, JOB_ENTER)) check_result("%s", take_finished(1).s);
    if (REQUIRE(JVMTI(ResumeThread, helper)))
        OBSERVE(ID("%s/once-resumed", id), "%s", take_finished(1).s);
}

static void check_suspended_contender(JNIEnv *jni, jclass fixture) {
    check_suspended(jni, fixture, "suspended/RawMonitorEnter", JOB_ENTER);
}

static void check_suspended_waiter(JNIEnv *jni, jclass fixture) {
    check_suspended(jni, fixture, "suspended/RawMonitorWait", JOB_WAIT);
}

static bool interrupt(JNIEnv *jni, jthread thread) {
    jmethodID method = JNI(GetMethodID, JNI(GetObjectClass, thread), "interrupt", "()V");
    if (method) JNI(CallVoidMethod, thread, method);
    return no_exception(jni);
}

static void check_interrupt_while_waiting(JNIEnv *jni, jclass fixture) {
    jthread helper = start_helper(jni, fixture, JOB_WAIT);
    if (!helper || !await_arrivals(1) || !enter(1) || !interrupt(jni, helper)) return;
    OBSERVE("RawMonitorWait/interrupted-while-owned", "%s", take_finished(0).s);
    JVMTI(RawMonitorExit, monitor);
    OBSERVE("RawMonitorWait/interrupted", "%s", take_finished(1).s);
}

static bool take_interrupt_status(JNIEnv *jni) {
    jclass threads = JNI(FindClass, "java/lang/Thread");
    jmethodID method = threads ? JNI(GetStaticMethodID, threads, "interrupted", "()Z") : NULL;
    bool status = method && JNI(CallStaticBooleanMethod, threads, method);
    return no_exception(jni) && status;
}

static void check_earlier_interrupt(JNIEnv *jni, jclass fixture UNUSED) {
    IN_SEQUENCE("RawMonitorWait/interrupted-before", "RawMonitorWait/still-interrupted");
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self)) || !interrupt(jni, self) || !enter(2)) return;
    OBSERVE("RawMonitorWait/interrupted-before", "%s", wait_and_exit(BRIEF_MILLIS).s);
    OBSERVE("RawMonitorWait/still-interrupted", "%s", truth(take_interrupt_status(jni)));
}

// Lets the helpers of a check that went wrong come to an end.
static void clean_up(JNIEnv *jni, jclass fixture) {
    released = true;
    if (enter(1)) JVMTI(RawMonitorNotifyAll, monitor);
    exit_fully();
    join_helpers(jni, fixture);
    JVMTI(DestroyRawMonitor, monitor);
}

NATIVE(void, RawMonitors_checkAll) {
    static void (*const checks[])(JNIEnv *,
                                  jclass) = {check_entries,           check_timeout,
                                             check_other_owner,       check_exclusion,
                                             check_notification,      check_interrupt_while_waiting,
                                             check_earlier_interrupt, check_suspended_contender,
                                             check_suspended_waiter};
    for (int i = 0; i < COUNT_OF(checks) && new_monitor(); i++) {
        checks[i](jni, klass);
        clean_up(jni, klass);
    }
}

NATIVE(void, RawMonitors_checkArguments) {
    jrawMonitorID created = NULL;
    CHECK_ERROR("CreateRawMonitor/null-name", JVMTI(CreateRawMonitor, NULL, &created));
    CHECK_ERROR("CreateRawMonitor/null-result", JVMTI(CreateRawMonitor, "gate", NULL));
    CHECK_ERROR("null/RawMonitorEnter", JVMTI(RawMonitorEnter, NULL));
    CHECK_ERROR("null/RawMonitorWait", JVMTI(RawMonitorWait, NULL, 1));
    CHECK_ERROR("null/RawMonitorNotify", JVMTI(RawMonitorNotify, NULL));
    CHECK_ERROR("null/RawMonitorNotifyAll", JVMTI(RawMonitorNotifyAll, NULL));
    CHECK_ERROR("null/RawMonitorExit", JVMTI(RawMonitorExit, NULL));
    CHECK_ERROR("null/DestroyRawMonitor", JVMTI(DestroyRawMonitor, NULL));
}

NATIVE(jboolean, RawMonitors_enter) {
    return new_monitor() && enter(1);
}

NATIVE(void, RawMonitors_notifyWithoutEntering) {
    CHECK_ERROR("RawMonitorNotify/by-another", JVMTI(RawMonitorNotify, monitor));
}

NATIVE(void, RawMonitors_exit) {
    OBSERVE("RawMonitorExit/exits-by-owner", "%d", exit_fully());
}

NATIVE(void, RawMonitors_destroy) {
    JVMTI(DestroyRawMonitor, monitor);
}

ON_LOAD {
    WANT(.can_suspend = 1);
}
