// Whatever its passengers do, a carrier stays a live platform thread inside its method `run`.
// Whether a passenger's frames show above its own is for CarrierStress to say.
#include "stacks/invariants.h"

static jthread carrier;
static Text carrier_name;

static void expect_alive(jint state) {
    if (!is_live_state(state)) expect(false, "the state %s", state_names(state).s);
}

static void expect_frames(const jvmtiFrameInfo *frames, jint count) {
    // One text for both, since one race can give either.
    expect(count > 0 && strcmp(method_name(frames[count - 1].method).s, "run") == 0,
           "the stack is empty, or lacks the oldest frames");
}

static void sample_state(JNIEnv *jni UNUSED) {
    jint state = 0;
    if (expect_success(JVMTI(GetThreadState, carrier, &state))) expect_alive(state);
}

static Text name_of_carrier(void) {
    jvmtiThreadInfo info = {0};
    jvmtiError error = JVMTI(GetThreadInfo, carrier, &info);
    Text name = error ? error_name(error) : text("%s", info.name);
    deallocate(info.name);
    return name;
}

static void sample_info(JNIEnv *jni UNUSED) {
    expect(strcmp(name_of_carrier().s, carrier_name.s) == 0, "another name");
}

static void sample_storage(JNIEnv *jni UNUSED) {
    void *data = NULL;
    if (expect_success(JVMTI(GetThreadLocalStorage, carrier, &data)))
        expect(data == &carrier, "not its own storage");
}

static void sample_all_threads(JNIEnv *jni) {
    References all = {0};
    if (!expect_success(JVMTI(GetAllThreads, &all.count, &all.items))) return;
    expect(occurrences(jni, all, carrier) == 1, "not listed once");
    release(jni, all);
}

static void sample_trace(JNIEnv *jni UNUSED) {
    Trace trace;
    if (expect_success(take_trace(carrier, 0, MAX_FRAMES, &trace)))
        expect_frames(trace.frames, trace.count);
}

static void sample_frame_count(JNIEnv *jni UNUSED) {
    jint count = 0;
    if (expect_success(JVMTI(GetFrameCount, carrier, &count))) expect(count > 0, "an empty stack");
}

static void sample_frame_location(JNIEnv *jni UNUSED) {
    jvmtiFrameInfo top = {0};
    if (expect_success(JVMTI(GetFrameLocation, carrier, 0, &top.method, &top.location)))
        expect_place(top);
}

static void expect_entry(JNIEnv *jni, jvmtiStackInfo *stacks, jint count) {
    jint found = 0;
    for (const jvmtiStackInfo *entry = stacks; entry < stacks + count; entry++) {
        if (!JNI(IsSameObject, entry->thread, carrier)) continue;
        found++;
        expect_alive(entry->state);
        expect_frames(entry->frame_buffer, entry->frame_count);
    }
    expect(found == 1, "not listed once");
    deallocate(stacks);
}

static void sample_list_of(JNIEnv *jni, jint count) {
    jthread threads[] = {carrier, NULL};
    jvmtiStackInfo *stacks = NULL;
    if (expect_success(JVMTI(GetCurrentThread, &threads[1])) &&
        expect_success(JVMTI(GetThreadListStackTraces, count, threads, MAX_FRAMES, &stacks)))
        expect_entry(jni, stacks, count);
}

static void sample_list_of_one(JNIEnv *jni) {
    sample_list_of(jni, 1);
}

static void sample_list(JNIEnv *jni) {
    sample_list_of(jni, 2);
}

static void sample_all_stacks(JNIEnv *jni) {
    jvmtiStackInfo *stacks = NULL;
    jint count = 0;
    if (expect_success(JVMTI(GetAllStackTraces, MAX_FRAMES, &stacks, &count)))
        expect_entry(jni, stacks, count);
}

NATIVE(void, MovingCarriers_sample, jthread thread) {
    carrier = thread;
    carrier_name = name_of_carrier();
    if (!REQUIRE(JVMTI(SetThreadLocalStorage, carrier, &carrier))) return;
    Pace pace = {klass, .rounds = 200, .burst = 1};
    check_samples(jni, "GetThreadState", pace, sample_state);
    check_samples(jni, "GetThreadInfo", pace, sample_info);
    check_samples(jni, "GetThreadLocalStorage", pace, sample_storage);
    check_samples(jni, "GetAllThreads", pace, sample_all_threads);
    check_samples(jni, "GetStackTrace", pace, sample_trace);
    check_samples(jni, "GetFrameCount", pace, sample_frame_count);
    check_samples(jni, "GetFrameLocation", pace, sample_frame_location);
    check_samples(jni, "GetThreadListStackTraces/one", pace, sample_list_of_one);
    check_samples(jni, "GetThreadListStackTraces/several", pace, sample_list);
    check_samples(jni, "GetAllStackTraces", pace, sample_all_stacks);
}

static jobject lock;

static void sample_monitor(JNIEnv *jni) {
    jvmtiMonitorUsage usage = {0};
    if (!expect_success(JVMTI(GetObjectMonitorUsage, lock, &usage))) return;
    References waiters = {usage.waiter_count, usage.waiters};
    expect(!JNI(IsSameObject, usage.owner, carrier) && !occurrences(jni, waiters, carrier),
           "the carrier is said to own or await the monitor");
    release(jni, waiters);
    release(jni, (References){usage.notify_waiter_count, usage.notify_waiters});
}

NATIVE(void, MovingCarriers_sampleMonitor, jthread thread, jobject object) {
    carrier = thread;
    lock = object;
    if (HOLDS("GetObjectMonitorUsage", .can_get_monitor_info = 1))
        check_samples(jni, "GetObjectMonitorUsage", (Pace){klass, .rounds = 600, .burst = 1},
                      sample_monitor);
}

ON_LOAD {
    WANT(.can_support_virtual_threads = 1, .can_get_monitor_info = 1);
}
