// Raw monitors before there are threads, during a collection, and after the VM has died.
#include <stdatomic.h>

#include "support/gate.h"

static jrawMonitorID held;     // entered three times and exited once in Agent_OnLoad
static jrawMonitorID reusable; // free between checks
static atomic_bool arrived;
static EventLog entries;
static EventLog collections;

// The results of enter, notify, notify all and exit.
static Text use(jrawMonitorID monitor) {
    Text results = error_name(JVMTI(RawMonitorEnter, monitor));
    text_add(&results, " ", "%s", error_name(JVMTI(RawMonitorNotify, monitor)).s);
    text_add(&results, " ", "%s", error_name(JVMTI(RawMonitorNotifyAll, monitor)).s);
    text_add(&results, " ", "%s", error_name(JVMTI(RawMonitorExit, monitor)).s);
    return results;
}

static void check_use(const char *phase) {
    IN_SEQUENCE(ID("%s/RawMonitorExit", phase));
    if (!CHECK_ERROR(ID("%s/RawMonitorEnter", phase), JVMTI(RawMonitorEnter, reusable))) {
        blocked(phase, "the monitor was not entered");
        return;
    }
    CHECK_ERROR(ID("%s/RawMonitorNotify", phase), JVMTI(RawMonitorNotify, reusable));
    CHECK_ERROR(ID("%s/RawMonitorNotifyAll", phase), JVMTI(RawMonitorNotifyAll, reusable));
    CHECK_ERROR(ID("%s/RawMonitorWait", phase), JVMTI(RawMonitorWait, reusable, 1));
    CHECK_ERROR(ID("%s/RawMonitorExit/owned", phase), JVMTI(RawMonitorExit, reusable));
    CHECK_ERROR(ID("%s/RawMonitorExit/free", phase), JVMTI(RawMonitorExit, reusable));
}

static void check_creation_refused(const char *phase) {
    jrawMonitorID created = NULL;
    CHECK_ERROR(ID("%s/CreateRawMonitor", phase), JVMTI(CreateRawMonitor, phase, &created));
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED) {
    check_use("start");
    check_creation_refused("start");
}

static void JNICALL on_init(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED) {
    CHECK_ERROR("init/RawMonitorNotify/held", JVMTI(RawMonitorNotify, held));
    CHECK_ERROR("init/RawMonitorExit/held", JVMTI(RawMonitorExit, held));
}

NATIVE(void, RawMonitorPhases_enterHeldMonitor) {
    arrived = true;
    log_add(&entries, "%s", error_name(JVMTI(RawMonitorEnter, held)).s);
    JVMTI(RawMonitorExit, held);
}

NATIVE(void, RawMonitorPhases_releaseHeldMonitor) {
    WAIT_UNTIL(arrived);
    let_others_run();
    OBSERVE("RawMonitorEnter/other-while-held", "%s", log_take(&entries).s);
    CHECK_ERROR("RawMonitorExit/last", JVMTI(RawMonitorExit, held));
    log_await(&entries, 1);
    OBSERVE("RawMonitorEnter/other-once-free", "%s", log_take(&entries).s);
    CHECK_ERROR("RawMonitorExit/one-too-many", JVMTI(RawMonitorExit, held));
}

static void JNICALL on_collection(jvmtiEnv *env UNUSED) {
    if (log_count(&collections) == 0) log_add(&collections, "%s", use(reusable).s);
}

NATIVE(void, RawMonitorPhases_collect) {
    if (!NEED(.can_generate_garbage_collection_events = 1)) return;
    if (!REQUIRE(enable_event(JVMTI_EVENT_GARBAGE_COLLECTION_START, NULL))) return;
    CHECK("RawMonitorEnter/in-callback", JVMTI(ForceGarbageCollection), "%s",
          log_take(&collections).s);
    disable_event(JVMTI_EVENT_GARBAGE_COLLECTION_START, NULL);
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm UNUSED) {
    check_use("dead");
    check_creation_refused("dead");
    transcript_end();
}

static void check_destruction(void) {
    IN_SEQUENCE("load/CreateRawMonitor", "load/DestroyRawMonitor");
    jrawMonitorID doomed = NULL;
    if (CHECK_ERROR("load/CreateRawMonitor", JVMTI(CreateRawMonitor, "doomed", &doomed)) &&
        REQUIRE(JVMTI(RawMonitorEnter, doomed)))
        CHECK_ERROR("load/DestroyRawMonitor", JVMTI(DestroyRawMonitor, doomed));
}

ON_LOAD {
    defer_transcript_end();
    IN_SEQUENCE("init/RawMonitorExit", "main"); // They count the entries into `held`.
    if (!REQUIRE(JVMTI(CreateRawMonitor, "held", &held)) ||
        !REQUIRE(JVMTI(CreateRawMonitor, "reusable", &reusable)))
        return;
    check_destruction();
    check_use("load");
    for (int i = 0; i < 3; i++)
        REQUIRE(JVMTI(RawMonitorEnter, held));
    REQUIRE(JVMTI(RawMonitorExit, held));
    ON_EVENT(VMStart, on_start);
    ON_EVENT(VMInit, on_init);
    ON_EVENT(GarbageCollectionStart, on_collection);
    REQUIRE(enable_event(JVMTI_EVENT_VM_START, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_VM_INIT, NULL));
}
