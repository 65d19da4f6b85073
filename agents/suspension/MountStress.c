// Every sample is tested against what must hold in any state. Each such fact prints once: "holds",
// or the first sample that broke it.
#include <string.h>

#include "support/gate.h"
#include "suspension/ways.h"

#define BIT(name) JVMTI_THREAD_STATE_##name

enum { WORKERS = 6, MAX_FRAMES = 64, MAX_FACTS = 16, SLOT_OWN = 1 };

typedef enum { MODE_FREE, MODE_SUSPENDED, MODE_BULK } Mode;

typedef struct {
    jobject object;
    jthread thread;
    jint number;
} Worker;

typedef struct {
    jvmtiError error;
    jint count;
    jvmtiFrameInfo frames[MAX_FRAMES];
} Trace;

static char cells[WORKERS]; // Their addresses are the workers' storage.
static jmethodID work_method;

static struct {
    const char *id;
    Text breach;
} facts[MAX_FACTS];

PRINTF_LIKE(4)
static void test(const char *id, jvmtiError error, bool holds, const char *format, ...) {
    int i = 0;
    while (facts[i].id && strcmp(facts[i].id, id) != 0)
        i++;
    facts[i].id = id;
    if ((holds && !error) || facts[i].breach.s[0]) return;
    TEXT_OF_ARGUMENTS(seen, format);
    facts[i].breach = error ? error_name(error) : seen;
}

static Trace take_trace(jthread thread) {
    Trace trace = {0};
    trace.error = JVMTI(GetStackTrace, thread, 0, MAX_FRAMES, trace.frames, &trace.count);
    return trace;
}

// The depth of the only frame of `work`, or -1.
static jint work_depth(const Trace *trace) {
    jint found = -1;
    for (jint depth = 0; depth < trace->count; depth++) {
        if (trace->frames[depth].method != work_method) continue;
        if (found >= 0) return -1;
        found = depth;
    }
    return found;
}

static bool same_frame(jvmtiFrameInfo left, jvmtiFrameInfo right) {
    return left.method == right.method && left.location == right.location;
}

static bool test_trace(const Trace *trace) {
    bool is_own = work_depth(trace) >= 0;
    test("GetStackTrace/whole", trace->error, is_own, "not its own stack");
    return is_own && !trace->error;
}

static void test_identity(JNIEnv *jni, Worker worker) {
    void *data = NULL;
    jvmtiError error = JVMTI(GetThreadLocalStorage, worker.thread, &data);
    test("GetThreadLocalStorage", error, data == &cells[worker.number], "not its own");
    Text name = thread_name(jni, worker.thread);
    test("GetThreadInfo", JVMTI_ERROR_NONE, strcmp(name.s, text("%d", worker.number).s) == 0,
         "another name");
    Trace trace = take_trace(worker.thread);
    test_trace(&trace);
}

static void test_free(Worker worker) {
    jint state = 0;
    jvmtiError error = JVMTI(GetThreadState, worker.thread, &state);
    const jint parked = BIT(ALIVE) | BIT(WAITING) | BIT(PARKED);
    state &= ~(BIT(IN_NATIVE) | BIT(VENDOR_1) | BIT(VENDOR_2) | BIT(VENDOR_3));
    // The library may take a monitor of its own on the way.
    bool legal = state == (BIT(ALIVE) | BIT(RUNNABLE)) ||
                 state == (BIT(ALIVE) | BIT(BLOCKED_ON_MONITOR_ENTER)) ||
                 state == (parked | BIT(WAITING_WITH_TIMEOUT)) ||
                 state == (parked | BIT(WAITING_INDEFINITELY));
    test("GetThreadState", error, legal, "%s", state_names(state).s);
}

static void test_frames(Worker worker, const Trace *trace) {
    // The functions below are not to blame for a trace that gives them no depth to ask for.
    if (!test_trace(trace)) return;
    jint count = -1;
    jvmtiError error = JVMTI(GetFrameCount, worker.thread, &count);
    test("GetFrameCount", error, count == trace->count, "differs from the trace");
    jvmtiFrameInfo top = {0};
    error = JVMTI(GetFrameLocation, worker.thread, 0, &top.method, &top.location);
    test("GetFrameLocation", error, same_frame(top, trace->frames[0]), "differs from the trace");
    if (!HOLDS("GetLocalInt", .can_access_local_variables = 1)) return;
    jint own = -1;
    error = JVMTI(GetLocalInt, worker.thread, work_depth(trace), SLOT_OWN, &own);
    if (!is_frame_declined(need_frame("GetLocalInt", error)))
        test("GetLocalInt", error, own == worker.number, "another value");
}

static void test_suspended(JNIEnv *jni, Worker worker) {
    jint laps = int_field(jni, worker.object, "laps");
    Trace trace = take_trace(worker.thread);
    test("GetThreadState", JVMTI_ERROR_NONE, is_suspended(worker.thread), "not suspended");
    jvmtiError again = JVMTI(SuspendThread, worker.thread);
    test("SuspendThread/again", JVMTI_ERROR_NONE, again == JVMTI_ERROR_THREAD_SUSPENDED, "%s",
         error_name(again).s);
    test_identity(jni, worker);
    test_frames(worker, &trace);
    wait_pause(0);
    test("SuspendThread/stands", JVMTI_ERROR_NONE, int_field(jni, worker.object, "laps") == laps,
         "it made a lap");
}

// CarrierStress samples their stacks, which takes far more rounds than these.
static void test_carriers(JNIEnv *jni) {
    jint count = 0;
    jthread *threads = NULL;
    if (!REQUIRE(JVMTI(GetAllThreads, &count, &threads))) return;
    for (jint i = 0; i < count; i++) {
        if (is_carrier(jni, threads[i]))
            test("carrier/GetThreadState", JVMTI_ERROR_NONE, !is_suspended(threads[i]),
                 "suspended");
        JNI(DeleteLocalRef, threads[i]);
    }
    deallocate((void *)threads);
}

static void inspect(JNIEnv *jni, Mode mode, Worker worker) {
    if (mode == MODE_FREE) {
        test_free(worker);
        test_identity(jni, worker);
        return;
    }
    if (mode == MODE_SUSPENDED)
        test("SuspendThread/call", JVMTI(SuspendThread, worker.thread), true, "refused");
    test_suspended(jni, worker);
    if (mode == MODE_SUSPENDED)
        test("ResumeThread/call", JVMTI(ResumeThread, worker.thread), true, "refused");
}

NATIVE(void, MountStress_inspect, jint mode, jobjectArray workers) {
    if (!work_method) work_method = find_method(klass, "work");
    if (mode == MODE_BULK)
        test("SuspendAllVirtualThreads/call", suspend_by(WAY_ALL, NULL), true, "refused");
    for (jint i = 0; i < WORKERS; i++) {
        jobject object = JNI(GetObjectArrayElement, workers, i);
        jthread thread = object_field(jni, object, "thread", "Ljava/lang/Thread;");
        inspect(jni, (Mode)mode, (Worker){object, thread, i});
    }
    test_carriers(jni);
    if (mode == MODE_BULK)
        test("ResumeAllVirtualThreads/call", resume_by(WAY_ALL, NULL), true, "refused");
}

NATIVE(void, MountStress_store, jint number) {
    REQUIRE(JVMTI(SetThreadLocalStorage, NULL, &cells[number]));
}

NATIVE(void, MountStress_report) {
    need_carrier(jni, "carrier"); // With none, test_carriers has had nothing to test.
    for (int i = 0; facts[i].id; i++)
        OBSERVE(facts[i].id, "%s", facts[i].breach.s[0] ? facts[i].breach.s : "holds");
    memset(facts, 0, sizeof facts);
}

ON_LOAD {
    WANT(.can_suspend = 1, .can_support_virtual_threads = 1, .can_access_local_variables = 1);
    HOLDS("suspended", .can_suspend = 1);
    HOLDS("bulk", .can_suspend = 1, .can_support_virtual_threads = 1);
}
