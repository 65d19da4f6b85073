// The condition "shared". A second environment, like a profiler's beside a debugger's, has its own
// events, frame pops, breakpoints, watches, tags and storage. It only ever looks, so it must change
// nothing that the case sees. The proof is an event that it received.
#include <stdatomic.h>
#include <string.h>

#include "support/agent.h"
#include "support/conditions.h"
#include "support/names.h"
#include "support/text.h"
#include "support/transcript.h"

// No case uses this tag, so one that leaked into a case's environment would show.
static const jlong own_tag = 0x5ec0d5ec0d;

static const jvmtiCapabilities wishes = {
    .can_tag_objects = 1,
    .can_generate_object_free_events = 1,
    .can_generate_garbage_collection_events = 1,
    .can_generate_monitor_events = 1,
    .can_generate_exception_events = 1,
    .can_generate_method_entry_events = 1,
    .can_generate_method_exit_events = 1,
    .can_generate_frame_pop_events = 1,
    .can_generate_breakpoint_events = 1,
    .can_generate_field_access_events = 1,
    .can_generate_field_modification_events = 1,
    .can_support_virtual_threads = 1,
};

// An event that this VM lacks, or whose capability was left alone, is simply not enabled.
// MonitorContendedEnter is missing on purpose. A thread shows as blocked before that callback runs,
// so a case would take it for a thread at rest while it is still on its way through native code.
static const jvmtiEvent events_of_all_threads[] = {
    JVMTI_EVENT_THREAD_START,
    JVMTI_EVENT_THREAD_END,
    JVMTI_EVENT_VIRTUAL_THREAD_START,
    JVMTI_EVENT_VIRTUAL_THREAD_END,
    JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
    JVMTI_EVENT_CLASS_LOAD,
    JVMTI_EVENT_CLASS_PREPARE,
    JVMTI_EVENT_EXCEPTION,
    JVMTI_EVENT_EXCEPTION_CATCH,
    JVMTI_EVENT_BREAKPOINT,
    JVMTI_EVENT_FIELD_ACCESS,
    JVMTI_EVENT_FIELD_MODIFICATION,
    JVMTI_EVENT_MONITOR_CONTENDED_ENTERED,
    JVMTI_EVENT_MONITOR_WAIT,
    JVMTI_EVENT_MONITOR_WAITED,
    JVMTI_EVENT_GARBAGE_COLLECTION_START,
    JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
    JVMTI_EVENT_OBJECT_FREE,
};
// These slow a thread down manyfold, so the main thread, which only sets the scene, goes without.
static const jvmtiEvent events_of_new_threads[] = {JVMTI_EVENT_METHOD_ENTRY,
                                                   JVMTI_EVENT_METHOD_EXIT, JVMTI_EVENT_FRAME_POP};

static jvmtiEnv *second;
static jvmtiCapabilities held;
static atomic_bool has_proved;
// A method that is on the stack in every situation, below those that cases pop.
static _Atomic(jmethodID) middle;

static void enable_if_able(jvmtiEvent event, jthread thread) {
#define ABLE_REQUIRED true
#define ABLE_CAN(capability) held.capability
#define EVENT(number, Name, phases, control, need, ...) \
    if (event == (number) && !ABLE_##need) return;
#include "model/events.def"
#undef EVENT
    CALL(second, SetEventNotificationMode, JVMTI_ENABLE, event, thread);
}

static void JNICALL on_start(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread) {
    if (!atomic_exchange(&has_proved, true)) prove("shared", "it has seen a thread start");
    CALL(env, SetThreadLocalStorage, thread, &own_tag);
    CALL(env, SetTag, thread, own_tag);
    for (int i = 0; i < COUNT_OF(events_of_new_threads); i++)
        enable_if_able(events_of_new_threads[i], thread);
}

static void watch_target(jvmtiEnv *env, jclass target) {
    jint count = 0;
    jmethodID *methods = NULL;
    if (CALL(env, GetClassMethods, target, &count, &methods) != JVMTI_ERROR_NONE) return;
    for (jint i = 0; i < count; i++) {
        Text name = method_name(methods[i]);
        if (strcmp(name.s, "middle") == 0) middle = methods[i];
        bool is_trapped = strcmp(name.s, "middle") == 0 || strcmp(name.s, "inner") == 0;
        if (is_trapped && held.can_generate_breakpoint_events)
            CALL(env, SetBreakpoint, methods[i], 0);
    }
    CALL(env, Deallocate, (void *)methods);
    jfieldID *fields = NULL;
    if (CALL(env, GetClassFields, target, &count, &fields) != JVMTI_ERROR_NONE) return;
    for (jint i = 0; i < count; i++) {
        char *name = NULL;
        if (CALL(env, GetFieldName, target, fields[i], &name, NULL, NULL)) continue;
        if (strcmp(name, "calls") == 0) {
            if (held.can_generate_field_access_events)
                CALL(env, SetFieldAccessWatch, target, fields[i]);
            if (held.can_generate_field_modification_events)
                CALL(env, SetFieldModificationWatch, target, fields[i]);
        }
        CALL(env, Deallocate, (void *)name);
    }
    CALL(env, Deallocate, (void *)fields);
}

static void JNICALL on_prepare(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread UNUSED,
                               jclass klass) {
    CALL(env, SetTag, klass, own_tag);
    if (strcmp(class_name(klass).s, "gate/Target") == 0) watch_target(env, klass);
}

static void JNICALL on_entry(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread, jmethodID method) {
    if (method == middle && held.can_generate_frame_pop_events)
        CALL(env, NotifyFramePop, thread, 0);
}

static void JNICALL on_contention(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread UNUSED,
                                  jobject monitor) {
    CALL(env, SetTag, monitor, own_tag);
}

// Stands for the callback of any other event. The caller removes the arguments, so one with none
// fits them all.
static void JNICALL ignore(void) {
}

static jvmtiEventCallbacks callbacks(void) {
    jvmtiEventCallbacks all;
    void(JNICALL * entry)(void) = ignore;
    for (size_t offset = 0; offset < sizeof all; offset += sizeof entry)
        memcpy((char *)&all + offset, (void *)&entry, sizeof entry);
    all.ThreadStart = all.VirtualThreadStart = on_start;
    all.ClassPrepare = on_prepare;
    all.MethodEntry = on_entry;
    all.MonitorContendedEntered = on_contention;
    return all;
}

// What the second environment has taken from the witness's offer can be had by only one of them.
static void take_what_can_be_shared(jvmtiEnv *witness) {
    union {
        jvmtiCapabilities set;
        unsigned char bytes[sizeof(jvmtiCapabilities)];
    } wished = {wishes}, offered = {0}, left = {0};
    CALL(witness, GetPotentialCapabilities, &offered.set);
    for (size_t i = 0; i < sizeof wished; i++)
        wished.bytes[i] &= offered.bytes[i];
    CALL(second, AddCapabilities, &wished.set);
    CALL(witness, GetPotentialCapabilities, &left.set);
    for (size_t i = 0; i < sizeof wished; i++)
        wished.bytes[i] &= (unsigned char)~left.bytes[i];
    CALL(second, RelinquishCapabilities, &wished.set);
    CALL(second, GetCapabilities, &held);
}

static void load(void) {
    jvmtiEventCallbacks own = callbacks();
    second = condition_environment(&own);
    jvmtiEnv *witness = condition_environment(&own);
    if (second && witness) take_what_can_be_shared(witness);
    if (witness) CALL(witness, DisposeEnvironment);
}

static void begin(JNIEnv *jni UNUSED) {
    for (int i = 0; second && i < COUNT_OF(events_of_all_threads); i++)
        enable_if_able(events_of_all_threads[i], NULL);
}

// A callback that ran while the VM ends could meet any error.
static void end(void) {
    if (second) CALL(second, SetEventCallbacks, NULL, 0);
}

CONDITION("shared", .load = load, .begin = begin, .end = end)
