// No time is printed: only how readings relate to each other and to the system timer.
#include "support/gate.h"

enum {
    WORK_NANOS = 2000000,
    // Covers a coarse timer, and exposes a wrong unit or the time of the whole process.
    TICK_NANOS = 20000000,
    MAX_ROUNDS = 200000,
};

typedef jvmtiError Timer(jlong *nanos);

static jlong worked;

static jvmtiError current_timer(jlong *nanos) {
    return JVMTI(GetCurrentThreadCpuTime, nanos);
}

static jvmtiError any_timer(jlong *nanos) {
    return JVMTI(GetThreadCpuTime, NULL, nanos);
}

static jlong now(void) {
    jlong nanos = 0;
    REQUIRE(JVMTI(GetTime, &nanos));
    return nanos;
}

static const char *order(jlong first, jlong second) {
    if (first < 0 || second < 0) return "unset";
    return first <= second ? "in order" : "backward";
}

// Each check's id begins with its function.
static void need_timers(void) {
    HOLDS("GetThreadCpuTime", .can_get_thread_cpu_time = 1);
    HOLDS("GetThreadCpuTimerInfo", .can_get_thread_cpu_time = 1);
    HOLDS("GetCurrentThreadCpuTime", .can_get_current_thread_cpu_time = 1);
    HOLDS("GetCurrentThreadCpuTimerInfo", .can_get_current_thread_cpu_time = 1);
}

static void probe(JNIEnv *jni UNUSED, const Situation *at) {
    need_timers();
    jlong first = -1;
    jlong second = -1;
    // A VM may refuse a virtual thread by reference, and still serve NULL.
    if (JVMTI(GetThreadCpuTime, at->subject, &first)) JVMTI(GetThreadCpuTime, at->thread, &first);
    CHECK("GetThreadCpuTime", JVMTI(GetThreadCpuTime, at->thread, &second), "%s",
          order(first, second));
    if (!at->self) return;
    first = second = -1;
    current_timer(&first);
    CHECK("GetCurrentThreadCpuTime", current_timer(&second), "%s", order(first, second));
}

static Text describe_timer(Timer *timer, const jvmtiTimerInfo *info,
                           const jvmtiTimerInfo *earlier) {
    bool cpu = info->kind == JVMTI_TIMER_USER_CPU || info->kind == JVMTI_TIMER_TOTAL_CPU;
    bool steady = info->max_value == earlier->max_value && info->kind == earlier->kind &&
                  info->may_skip_forward == earlier->may_skip_forward &&
                  info->may_skip_backward == earlier->may_skip_backward;
    jlong reading = 0;
    timer(&reading);
    bool fits = (unsigned long long)reading <= (unsigned long long)info->max_value;
    return text("kind %s, %s, reading %s", cpu ? "cpu" : "other", steady ? "steady" : "changing",
                fits ? "fits" : "too large");
}

NATIVE(void, ThreadCpuTime_checkTimers) {
    need_timers();
    // The two differ in every field, so that one which the VM leaves unset shows as changing.
    const jvmtiTimerInfo unset = {.max_value = 1, .may_skip_forward = 1, .may_skip_backward = 1};
    jvmtiTimerInfo earlier = unset;
    jvmtiTimerInfo info = {0};
    JVMTI(GetThreadCpuTimerInfo, &earlier);
    CHECK("GetThreadCpuTimerInfo", JVMTI(GetThreadCpuTimerInfo, &info), "%s",
          describe_timer(any_timer, &info, &earlier).s);
    earlier = unset;
    info = (jvmtiTimerInfo){0};
    JVMTI(GetCurrentThreadCpuTimerInfo, &earlier);
    CHECK("GetCurrentThreadCpuTimerInfo", JVMTI(GetCurrentThreadCpuTimerInfo, &info), "%s",
          describe_timer(current_timer, &info, &earlier).s);
}

// Works until the timer has advanced by WORK_NANOS, and leaves that advance in `worked`.
static void check_advance(JNIEnv *jni, jclass klass, const char *id, Timer *timer) {
    jmethodID work = find_method(klass, "work");
    jlong began = now();
    jlong first = 0;
    if (!work || !check_begin("%s", id) || !check_succeeded(timer(&first))) return;
    jlong last = first;
    for (int round = 0; round < MAX_ROUNDS && last - first < WORK_NANOS; round++) {
        JNI(CallStaticVoidMethod, klass, work);
        if (!no_exception(jni)) break;
        if (!check_succeeded(timer(&last))) return;
    }
    worked = last - first;
    if (worked < WORK_NANOS)
        check_result("too slow");
    else
        check_result(worked > now() - began + TICK_NANOS ? "faster than real time" : "advances");
}

NATIVE(void, ThreadCpuTime_checkWork, jthread idle) {
    need_timers();
    jlong before = 0;
    jlong after = 0;
    check_advance(jni, klass, "GetCurrentThreadCpuTime", current_timer);
    JVMTI(GetThreadCpuTime, idle, &before);
    check_advance(jni, klass, "GetThreadCpuTime/self", any_timer);
    CHECK("GetThreadCpuTime/idle", JVMTI(GetThreadCpuTime, idle, &after), "%s",
          after - before < worked / 2 ? "stands still" : "advances");
}

NATIVE(void, ThreadCpuTime_checkRemembered, jthread busy) {
    jlong nanos = 0;
    CHECK("GetThreadCpuTime/by-other", JVMTI(GetThreadCpuTime, busy, &nanos), "%s",
          nanos >= worked ? "includes the work" : "too small");
}

NATIVE(void, ThreadCpuTime_checkArguments) {
    jlong nanos = 0;
    jvmtiTimerInfo info = {0};
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("GetThreadCpuTime/no-capability", CALL(bare, GetThreadCpuTime, NULL, &nanos));
    CHECK_ERROR("GetCurrentThreadCpuTime/no-capability",
                CALL(bare, GetCurrentThreadCpuTime, &nanos));
    CHECK_ERROR("GetThreadCpuTimerInfo/no-capability", CALL(bare, GetThreadCpuTimerInfo, &info));
    CHECK_ERROR("GetCurrentThreadCpuTimerInfo/no-capability",
                CALL(bare, GetCurrentThreadCpuTimerInfo, &info));
    CALL(bare, DisposeEnvironment);
    need_timers();
    CHECK_ERROR("GetThreadCpuTime/not-a-thread", JVMTI(GetThreadCpuTime, klass, &nanos));
    CHECK_ERROR("GetThreadCpuTime/null-result", any_timer(NULL));
    CHECK_ERROR("GetCurrentThreadCpuTime/null-result", current_timer(NULL));
    CHECK_ERROR("GetThreadCpuTimerInfo/null-result", JVMTI(GetThreadCpuTimerInfo, NULL));
    CHECK_ERROR("GetCurrentThreadCpuTimerInfo/null-result",
                JVMTI(GetCurrentThreadCpuTimerInfo, NULL));
}

ON_LOAD {
    WANT(.can_get_thread_cpu_time = 1, .can_get_current_thread_cpu_time = 1);
    use_situations(probe, NULL);
}
