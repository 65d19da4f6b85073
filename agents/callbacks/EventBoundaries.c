#include <stdatomic.h>

#include "support/any_event.h"
#include "support/gate.h"
#include "support/trace.h"

static struct {
    const char *name;
    const char *finds; // what FindClass gave in its first callback
} of_stranger[] = {{"MethodEntry", NULL},    {"SingleStep", NULL},        {"Breakpoint", NULL},
                   {"FieldAccess", NULL},    {"FieldModification", NULL}, {"Exception", NULL},
                   {"ExceptionCatch", NULL}, {"MethodExit", NULL}};

static jclass stranger; // a global reference
static jmethodID stranger_run;
static atomic_bool is_starting, has_ended, is_watching_death;
static atomic_int busy_events;
static EventLog too_early, after_end;

static const char *find_stranger(JNIEnv *jni) {
    jclass found = JNI(FindClass, "EventBoundaries$Stranger");
    JNI(ExceptionClear);
    if (!found) return "no class";
    return JNI(IsSameObject, found, stranger) ? "the class of the frame's loader"
                                              : "the class of another loader";
}

// After the VM's start only the target has events enabled, and later only the busy thread.
static void on_event(const Event *event) {
    jvmtiPhase phase = JVMTI_PHASE_LIVE;
    if (is_starting) {
        JVMTI(GetPhase, &phase);
        if (phase != JVMTI_PHASE_LIVE && log_count(&too_early) == 0)
            log_add(&too_early, "event %d", (int)event->kind);
    } else if (is_watching_death) {
        busy_events++;
    } else if (has_ended) {
        log_add(&after_end, "%s", event_text(event).s);
    } else if (event->kind == JVMTI_EVENT_THREAD_END) {
        has_ended = true;
    } else if (event->method == stranger_run) {
        for (int i = 0; i < COUNT_OF(of_stranger); i++) {
            if (!of_stranger[i].finds && event_named(of_stranger[i].name) == event->kind)
                of_stranger[i].finds = find_stranger(event->jni);
        }
    }
}

static void request_events(void) {
    jfieldID field = find_declared_field(stranger, "field");
    stranger_run = find_method(stranger, "run");
    if (!field || !stranger_run) return;
    if (can_send(JVMTI_EVENT_BREAKPOINT)) REQUIRE(JVMTI(SetBreakpoint, stranger_run, 0));
    if (can_send(JVMTI_EVENT_FIELD_ACCESS)) REQUIRE(JVMTI(SetFieldAccessWatch, stranger, field));
    if (can_send(JVMTI_EVENT_FIELD_MODIFICATION))
        REQUIRE(JVMTI(SetFieldModificationWatch, stranger, field));
}

NATIVE(void, EventBoundaries_listen, jclass copy) {
    jthread self = NULL;
    stranger = JNI(NewGlobalRef, copy);
    if (!stranger_run) request_events();
    has_ended = false;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    REQUIRE(enable_event(JVMTI_EVENT_THREAD_END, self));
    for (int i = 0; i < COUNT_OF(of_stranger); i++) {
        jvmtiEvent kind = event_named(of_stranger[i].name);
        of_stranger[i].finds = NULL;
        if (holds_event(of_stranger[i].name, kind)) REQUIRE(enable_event(kind, self));
    }
}

NATIVE(void, EventBoundaries_report) {
    for (int i = 0; i < COUNT_OF(of_stranger); i++) {
        OBSERVE(ID("%s/FindClass", of_stranger[i].name), "%s",
                of_stranger[i].finds ? of_stranger[i].finds : "no event");
    }
    JNI(DeleteGlobalRef, stranger);
}

// The specification makes this promise for platform threads only.
NATIVE(void, EventBoundaries_reportEnd) {
    if (!holds_event("ThreadEnd", JVMTI_EVENT_METHOD_ENTRY)) return;
    WAIT_UNTIL(has_ended);
    let_others_run();
    OBSERVE("ThreadEnd/afterwards", "%s",
            has_ended ? log_take(&after_end).s : "the event did not come");
}

NATIVE(void, EventBoundaries_pause) {
    wait_pause(0);
}

NATIVE(void, EventBoundaries_watchToTheEnd, jthread busy) {
    if (!holds_event("", JVMTI_EVENT_METHOD_ENTRY)) return;
    is_watching_death = true;
    if (!REQUIRE(enable_event(JVMTI_EVENT_METHOD_ENTRY, busy))) return;
    WAIT_UNTIL(busy_events > 0);
    if (busy_events == 0)
        blocked("", "the busy thread raises no event");
    else
        defer_transcript_end();
}

// VMDeath has come before this. One event may have been on its way then, and cannot be told from
// one that came too late.
JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm UNUSED) {
    if (busy_events == 0) return;
    int before = busy_events;
    let_others_run();
    int since = busy_events - before;
    if (scope("death"))
        OBSERVE("VMDeath/afterwards", "%s", since <= 1 ? "none" : ID("%d events", since));
    transcript_end();
}

// The start phase, in which the VMStart callback does what would raise events later on.

static void switch_live_events(jvmtiEventMode mode) {
    static const jvmtiEvent kinds[] = {JVMTI_EVENT_METHOD_ENTRY,    JVMTI_EVENT_METHOD_EXIT,
                                       JVMTI_EVENT_SINGLE_STEP,     JVMTI_EVENT_EXCEPTION,
                                       JVMTI_EVENT_EXCEPTION_CATCH, JVMTI_EVENT_VM_OBJECT_ALLOC};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (can_send(kinds[i])) REQUIRE(JVMTI(SetEventNotificationMode, mode, kinds[i], NULL));
}

static void JNICALL on_vm_start(jvmtiEnv *env UNUSED, JNIEnv *jni) {
    jclass integer = JNI(FindClass, "java/lang/Integer");
    if (!no_exception(jni)) return;
    jmethodID parse = JNI(GetStaticMethodID, integer, "parseInt", "(Ljava/lang/String;)I");
    if (no_exception(jni)) JNI(CallStaticIntMethod, integer, parse, NULL);
    JNI(ExceptionClear);
}

static void JNICALL on_vm_init(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED) {
    switch_live_events(JVMTI_DISABLE);
    is_starting = false;
}

NATIVE(void, EventBoundaries_reportStart) {
    OBSERVE("VMStart/live-events", "%s", log_take(&too_early).s);
}

// The callbacks that may use no JNI, and only a few functions.

static _Atomic(const char *) in_walk, in_free, in_start, in_finish;

static const char *call_safe_functions(jvmtiEnv *env) {
    static const char marker;
    unsigned char *memory = NULL;
    void *stored = NULL;
    if (CALL(env, Allocate, 8, &memory) || CALL(env, Deallocate, memory)) return "memory fails";
    if (CALL(env, SetEnvironmentLocalStorage, &marker) ||
        CALL(env, GetEnvironmentLocalStorage, &stored) || stored != &marker)
        return "storage fails";
    return "memory and storage work";
}

static jint JNICALL on_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag UNUSED,
                              jint length UNUSED, void *data UNUSED) {
    in_walk = call_safe_functions(jvmti);
    return JVMTI_VISIT_ABORT;
}

static void JNICALL on_free(jvmtiEnv *env, jlong tag UNUSED) {
    in_free = call_safe_functions(env);
}

static void JNICALL on_collection_start(jvmtiEnv *env) {
    in_start = call_safe_functions(env);
}

static void JNICALL on_collection_finish(jvmtiEnv *env) {
    in_finish = call_safe_functions(env);
}

// Collects a tagged object with the event on, until its callback has stored an outcome.
static void check_in_collection(JNIEnv *jni, const char *name, _Atomic(const char *) *outcome) {
    enum { MAX_COLLECTIONS = 5 };
    jvmtiEvent kind = event_named(name);
    bool is_free = kind == JVMTI_EVENT_OBJECT_FREE;
    if (!holds_event(name, kind) || (is_free && !HOLDS(name, .can_tag_objects = 1)) ||
        !check_begin("%s", name))
        return;
    jobject doomed = JNI(NewIntArray, 1);
    if (is_free) REQUIRE(JVMTI(SetTag, doomed, 1));
    JNI(DeleteLocalRef, doomed);
    REQUIRE(enable_event(kind, NULL));
    for (int i = 0; i < MAX_COLLECTIONS && !*outcome; i++)
        REQUIRE(JVMTI(ForceGarbageCollection));
    if (is_free) WAIT_UNTIL(*outcome);
    REQUIRE(disable_event(kind, NULL));
    check_result("%s", *outcome ? *outcome : "no callback");
}

NATIVE(void, EventBoundaries_useRestrictedCallbacks) {
    jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = on_object};
    HOLDS("IterateThroughHeap", .can_tag_objects = 1);
    CHECK("IterateThroughHeap", JVMTI(IterateThroughHeap, 0, NULL, &callbacks, NULL), "%s",
          in_walk ? in_walk : "no callback");
    check_in_collection(jni, "ObjectFree", &in_free);
    check_in_collection(jni, "GarbageCollectionStart", &in_start);
    check_in_collection(jni, "GarbageCollectionFinish", &in_finish);
}

ON_LOAD {
    use_any_event(on_event);
    WANT(.can_tag_objects = 1, .can_generate_object_free_events = 1,
         .can_generate_garbage_collection_events = 1);
    ON_EVENT(ObjectFree, on_free);
    ON_EVENT(GarbageCollectionStart, on_collection_start);
    ON_EVENT(GarbageCollectionFinish, on_collection_finish);
    if (!need_onload_phase("start")) return;
    is_starting = true;
    ON_EVENT(VMStart, on_vm_start);
    ON_EVENT(VMInit, on_vm_init);
    REQUIRE(enable_event(JVMTI_EVENT_VM_START, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_VM_INIT, NULL));
    switch_live_events(JVMTI_ENABLE);
}
