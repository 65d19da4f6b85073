// Lists and events of more than a thousand threads, each of which is named after its number.
#include <stdlib.h>

#include "support/roll.h"
#include "threads/thread_lists.h"

enum { START, END, ENTER, ENTERED, WAIT, WAITED, VIRTUAL_START, VIRTUAL_END };
static const struct {
    const char *name;
    jvmtiEvent event;
    jvmtiCapabilities needs;
} events[] = {
    {"ThreadStart", JVMTI_EVENT_THREAD_START, {0}},
    {"ThreadEnd", JVMTI_EVENT_THREAD_END, {0}},
    {"MonitorContendedEnter",
     JVMTI_EVENT_MONITOR_CONTENDED_ENTER,
     {.can_generate_monitor_events = 1}},
    {"MonitorContendedEntered",
     JVMTI_EVENT_MONITOR_CONTENDED_ENTERED,
     {.can_generate_monitor_events = 1}},
    {"MonitorWait", JVMTI_EVENT_MONITOR_WAIT, {.can_generate_monitor_events = 1}},
    {"MonitorWaited", JVMTI_EVENT_MONITOR_WAITED, {.can_generate_monitor_events = 1}},
    {"VirtualThreadStart", JVMTI_EVENT_VIRTUAL_THREAD_START, {.can_support_virtual_threads = 1}},
    {"VirtualThreadEnd", JVMTI_EVENT_VIRTUAL_THREAD_END, {.can_support_virtual_threads = 1}},
};

static Roll rolls[COUNT_OF(events)], listed;
static _Atomic(jobject) lock;
// Until the threads wait. Regaining the monitor after that may send the events of contention again.
static atomic_bool is_first_contention;

static long number_in(const char *name) {
    char *end = NULL;
    long number = strtol(name, &end, 10);
    return end == name || *end ? -1 : number;
}

static void mark(Roll *roll, JNIEnv *jni, jthread thread) {
    roll_mark(roll, number_in(thread_name(jni, thread).s));
}

#define ON_THREAD jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread

static void JNICALL on_start(ON_THREAD) {
    mark(&rolls[START], jni, thread);
}

static void JNICALL on_end(ON_THREAD) {
    mark(&rolls[END], jni, thread);
}

static void JNICALL on_virtual_start(ON_THREAD) {
    mark(&rolls[VIRTUAL_START], jni, thread);
}

static void JNICALL on_virtual_end(ON_THREAD) {
    mark(&rolls[VIRTUAL_END], jni, thread);
}

static void JNICALL on_enter(ON_THREAD, jobject object) {
    if (is_first_contention && JNI(IsSameObject, object, lock)) mark(&rolls[ENTER], jni, thread);
}

static void JNICALL on_entered(ON_THREAD, jobject object) {
    if (is_first_contention && JNI(IsSameObject, object, lock)) mark(&rolls[ENTERED], jni, thread);
}

// A thread that is woken for no reason waits again, and only its first wait counts.
static bool is_first_wait(JNIEnv *jni, jthread thread, jobject object) {
    long number = number_in(thread_name(jni, thread).s);
    return JNI(IsSameObject, object, lock) && number >= 0 && number < MANY &&
           !rolls[WAITED].times[number];
}

static void JNICALL on_wait(ON_THREAD, jobject object, jlong timeout UNUSED) {
    if (is_first_wait(jni, thread, object)) mark(&rolls[WAIT], jni, thread);
}

static void JNICALL on_waited(ON_THREAD, jobject object, jboolean timed_out UNUSED) {
    if (is_first_wait(jni, thread, object)) mark(&rolls[WAITED], jni, thread);
}

static bool is_of_kind(int event, bool are_virtual) {
    return (event >= VIRTUAL_START) == are_virtual;
}

NATIVE(void, ManyThreads_watch, jobject given, jboolean are_virtual) {
    if (!lock) lock = JNI(NewGlobalRef, given);
    is_first_contention = true;
    for (int i = 0; i < COUNT_OF(events); i++)
        if (is_of_kind(i, are_virtual) && holds_capabilities(events[i].name, &events[i].needs))
            REQUIRE(enable_event(events[i].event, NULL));
}

// An event of the end may come a moment after the thread can be joined.
NATIVE(void, ManyThreads_checkEvents, jboolean are_virtual) {
    for (int i = 0; i < COUNT_OF(events); i++) {
        if (!is_of_kind(i, are_virtual) || !has_capabilities(&events[i].needs)) continue;
        if (i == END || i == VIRTUAL_END) WAIT_UNTIL(rolls[i].total >= MANY);
        REQUIRE(disable_event(events[i].event, NULL));
        OBSERVE(events[i].name, "%s", roll_take(&rolls[i]).s);
    }
    JNI(DeleteGlobalRef, atomic_exchange(&lock, NULL));
}

static Text take_threads(JNIEnv *jni, References threads) {
    for (jint i = 0; i < threads.count; i++)
        mark(&listed, jni, threads.items[i]);
    release(jni, threads);
    return roll_take(&listed);
}

static bool has_room(JNIEnv *jni) {
    JNI(EnsureLocalCapacity, 3 * MANY);
    return no_exception(jni);
}

// A thread shows as blocked or waiting a moment before the monitor lists it.
static void check_usage(JNIEnv *jni, const char *id, bool of_notification) {
    if (!has_room(jni) || !HOLDS(id, .can_get_monitor_info = 1) || !check_begin("%s", id)) return;
    for (int polls = 0;; polls += MANY / 10) {
        jvmtiMonitorUsage usage = {0};
        if (!check_succeeded(JVMTI(GetObjectMonitorUsage, lock, &usage))) return;
        References lists[] = {{usage.waiter_count, usage.waiters},
                              {usage.notify_waiter_count, usage.notify_waiters}};
        Text found = take_threads(jni, lists[of_notification]);
        release(jni, lists[!of_notification]);
        JNI(DeleteLocalRef, usage.owner);
        if (lists[of_notification].count >= MANY || !wait_pause(polls)) {
            check_result("%s", found.s);
            return;
        }
        let_others_run();
    }
}

NATIVE(void, ManyThreads_checkContenders) {
    if (HAS(.can_generate_monitor_events = 1)) WAIT_UNTIL(rolls[ENTER].total >= MANY);
    check_usage(jni, "GetObjectMonitorUsage/waiters", false);
}

// The numbered threads are at rest, so another call finds them where the list did.
static bool has_top_frame(const jvmtiStackInfo *entry) {
    jvmtiFrameInfo top = {0};
    return entry->frame_count == 1 &&
           !JVMTI(GetFrameLocation, entry->thread, 0, &top.method, &top.location) &&
           top.method == entry->frame_buffer->method &&
           top.location == entry->frame_buffer->location;
}

static Text take_stacks(JNIEnv *jni, jvmtiStackInfo *stacks, jint count) {
    for (jint i = 0; i < count; i++)
        if (has_top_frame(&stacks[i])) mark(&listed, jni, stacks[i].thread);
    deallocate(stacks);
    return roll_take(&listed);
}

static Text take_groups(JNIEnv *jni, References groups) {
    for (jint i = 0; i < groups.count; i++) {
        jvmtiThreadGroupInfo info = {0};
        if (!REQUIRE(JVMTI(GetThreadGroupInfo, groups.items[i], &info))) continue;
        roll_mark(&listed, number_in(info.name));
        deallocate(info.name);
        JNI(DeleteLocalRef, info.parent);
    }
    release(jni, groups);
    return roll_take(&listed);
}

NATIVE(void, ManyThreads_checkPlatformLists, jthreadGroup group, jobjectArray subgroups UNUSED) {
    References threads = {0}, groups = {0};
    jvmtiStackInfo *stacks = NULL;
    is_first_contention = false;
    check_usage(jni, "GetObjectMonitorUsage/notify_waiters", true);
    CHECK("GetAllThreads", JVMTI(GetAllThreads, &threads.count, &threads.items), "%s",
          take_threads(jni, threads).s);
    CHECK("GetThreadGroupChildren",
          JVMTI(GetThreadGroupChildren, group, &threads.count, &threads.items, &groups.count,
                &groups.items),
          "threads: %s; groups: %s", take_threads(jni, threads).s, take_groups(jni, groups).s);
    CHECK("GetAllStackTraces", JVMTI(GetAllStackTraces, 1, &stacks, &threads.count), "%s",
          take_stacks(jni, stacks, threads.count).s);
}

static bool is_suspended(jthread thread) {
    jint state = 0;
    return REQUIRE(JVMTI(GetThreadState, thread, &state)) && (state & JVMTI_THREAD_STATE_SUSPENDED);
}

// Those whose result is NONE, and that are now suspended or not, as asked.
static Text take_results(const jthread *threads, const jvmtiError *results, bool suspended) {
    for (int i = 0; i < MANY; i++)
        if (!results[i] && is_suspended(threads[i]) == suspended) roll_mark(&listed, i);
    return roll_take(&listed);
}

static Text first_and_rest(const jthread *threads) {
    int suspended = 0;
    for (int i = 1; i < MANY; i++)
        suspended += is_suspended(threads[i]);
    return text("the first is %ssuspended, and %d of the exceptions",
                is_suspended(*threads) ? "" : "not ", suspended);
}

// All the threads but the first are exceptions.
static void check_exceptions(const jthread *threads) {
    if (!HOLDS("suspension/all", .can_support_virtual_threads = 1)) return;
    CHECK("suspension/all/SuspendAllVirtualThreads",
          JVMTI(SuspendAllVirtualThreads, MANY - 1, threads + 1), "%s", first_and_rest(threads).s);
    if (REQUIRE(JVMTI(SuspendAllVirtualThreads, 0, NULL)))
        CHECK("suspension/all/ResumeAllVirtualThreads",
              JVMTI(ResumeAllVirtualThreads, MANY - 1, threads + 1), "%s",
              first_and_rest(threads).s);
    REQUIRE(JVMTI(ResumeAllVirtualThreads, 0, NULL));
}

NATIVE(void, ManyThreads_checkLists, jobjectArray array, jboolean are_virtual) {
    static jthread threads[MANY];
    static jvmtiError results[MANY];
    jvmtiStackInfo *stacks = NULL;
    if (!has_room(jni)) return;
    for (int i = 0; i < MANY; i++)
        threads[i] = JNI(GetObjectArrayElement, array, i);
    CHECK("GetThreadListStackTraces", JVMTI(GetThreadListStackTraces, MANY, threads, 1, &stacks),
          "%s", take_stacks(jni, stacks, MANY).s);
    if (!HOLDS("suspension", .can_suspend = 1)) return;
    IN_SEQUENCE("suspension");
    CHECK("suspension/SuspendThreadList", JVMTI(SuspendThreadList, MANY, threads, results), "%s",
          take_results(threads, results, true).s);
    if (!CHECK("suspension/ResumeThreadList", JVMTI(ResumeThreadList, MANY, threads, results), "%s",
               take_results(threads, results, false).s))
        for (int i = 0; i < MANY; i++)
            JVMTI(ResumeThread, threads[i]);
    if (are_virtual) check_exceptions(threads);
}

ON_LOAD {
    WANT(.can_generate_monitor_events = 1, .can_support_virtual_threads = 1, .can_suspend = 1,
         .can_get_monitor_info = 1);
    ON_EVENT(ThreadStart, on_start);
    ON_EVENT(ThreadEnd, on_end);
    ON_EVENT(VirtualThreadStart, on_virtual_start);
    ON_EVENT(VirtualThreadEnd, on_virtual_end);
    ON_EVENT(MonitorContendedEnter, on_enter);
    ON_EVENT(MonitorContendedEntered, on_entered);
    ON_EVENT(MonitorWait, on_wait);
    ON_EVENT(MonitorWaited, on_waited);
}
