// Callbacks and enabling, tried on the exception events; and DataDumpRequest.
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

#include "support/gate.h"

static jvmtiEnv *first, *second, *quitter;
static EventLog seen, dumps;

static void note(jvmtiEnv *env, jmethodID method, const char *event) {
    if (strcmp(method_name(method).s, "throwAndCatch") != 0) return;
    log_add(&seen, "%s %s", env == first ? "first" : env == second ? "second" : "quitter", event);
    if (env == quitter) log_add(&seen, "%s", error_name(CALL(env, DisposeEnvironment)).s);
}

static void JNICALL on_throw(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread UNUSED,
                             jmethodID method, jlocation at UNUSED, jobject thrown UNUSED,
                             jmethodID catcher UNUSED, jlocation handler UNUSED) {
    note(env, method, "throw");
}

static void JNICALL on_catch(jvmtiEnv *env, JNIEnv *jni UNUSED, jthread thread UNUSED,
                             jmethodID method, jlocation at UNUSED, jobject thrown UNUSED) {
    note(env, method, "catch");
}

static const jvmtiEventCallbacks both = {.Exception = on_throw, .ExceptionCatch = on_catch};

static jvmtiError set_callbacks(jvmtiEnv *env, const jvmtiEventCallbacks *callbacks) {
    return CALL(env, SetEventCallbacks, callbacks, sizeof *callbacks);
}

static jvmtiError set_mode(jvmtiEnv *env, jvmtiEventMode mode, jthread thread) {
    jvmtiError error = CALL(env, SetEventNotificationMode, mode, JVMTI_EVENT_EXCEPTION, thread);
    return error ? error
                 : CALL(env, SetEventNotificationMode, mode, JVMTI_EVENT_EXCEPTION_CATCH, thread);
}

static Text events_of(JNIEnv *jni, jclass fixture) {
    JNI(CallStaticVoidMethod, fixture, find_method(fixture, "throwAndCatch"));
    no_exception(jni);
    return log_take(&seen);
}

// Makes the call, and prints the events that an exception brings afterwards.
#define AFTER(id, call) CHECK(id, call, "%s", events_of(jni, klass).s)

static jvmtiEnv *new_listener(void) {
    jvmtiEnv *env = new_environment();
    return env && need_capabilities(env, CAPABILITIES(.can_generate_exception_events = 1)) ? env
                                                                                           : NULL;
}

static void check_callbacks(JNIEnv *jni, jclass klass) {
    AFTER("SetEventCallbacks/not-called", set_mode(first, JVMTI_ENABLE, NULL));
    jvmtiEventCallbacks copy = both;
    CHECK_ERROR("SetEventCallbacks/set", set_callbacks(first, &copy));
    memset(&copy, 0, sizeof copy);
    OBSERVE("SetEventCallbacks/copied", "%s", events_of(jni, klass).s);
    AFTER("SetEventCallbacks/replaced",
          set_callbacks(first, &(jvmtiEventCallbacks){.ExceptionCatch = on_catch}));
    AFTER("SetEventCallbacks/short",
          CALL(first, SetEventCallbacks, &both, offsetof(jvmtiEventCallbacks, ExceptionCatch)));
    AFTER("SetEventCallbacks/empty", CALL(first, SetEventCallbacks, &both, 0));
    struct {
        jvmtiEventCallbacks known;
        void *future[64];
    } longer = {.known = both};
    AFTER("SetEventCallbacks/long", CALL(first, SetEventCallbacks, &longer.known, sizeof longer));
    AFTER("SetEventCallbacks/removed", set_callbacks(first, NULL));
    REQUIRE(set_mode(first, JVMTI_DISABLE, NULL));
    AFTER("SetEventCallbacks/not-enabled", set_callbacks(first, &both));
}

static void check_levels(JNIEnv *jni, jclass klass, jthread self, jthread other) {
    AFTER("other-thread", set_mode(first, JVMTI_ENABLE, other));
    AFTER("own-thread", set_mode(first, JVMTI_ENABLE, self));
    AFTER("both-levels", set_mode(first, JVMTI_ENABLE, NULL));
    AFTER("global-disabled", set_mode(first, JVMTI_DISABLE, NULL));
    REQUIRE(set_mode(first, JVMTI_ENABLE, NULL));
    AFTER("thread-disabled", set_mode(first, JVMTI_DISABLE, self));
    AFTER("enabled-twice", set_mode(first, JVMTI_ENABLE, NULL));
    AFTER("disabled-once", set_mode(first, JVMTI_DISABLE, NULL));
}

static void check_environments(JNIEnv *jni, jclass klass) {
    REQUIRE(set_callbacks(second, &both));
    AFTER("second-only", set_mode(second, JVMTI_ENABLE, NULL));
    AFTER("both-environments", set_mode(first, JVMTI_ENABLE, NULL));
    AFTER("DisposeEnvironment/first", CALL(first, DisposeEnvironment));
    first = NULL;
    AFTER("DisposeEnvironment/second", CALL(second, DisposeEnvironment));
    second = NULL;
    quitter = new_listener();
    if (quitter && REQUIRE(set_callbacks(quitter, &both)))
        AFTER("DisposeEnvironment/in-callback", set_mode(quitter, JVMTI_ENABLE, NULL));
    quitter = NULL;
}

NATIVE(void, EventControl_control, jthread self, jthread other) {
    if (!(first = new_listener()) || !(second = new_listener())) return;
    check_callbacks(jni, klass);
    check_levels(jni, klass, self, other);
    check_environments(jni, klass);
}

#define TRY_FOR_THREAD(EVENT) \
    CHECK_ERROR("for-thread/" #EVENT, enable_event(JVMTI_EVENT_##EVENT, self))

NATIVE(void, EventControl_errors, jthread self, jthread unstarted, jthread ended) {
    jvmtiEvent event = JVMTI_EVENT_THREAD_END;
    CHECK_ERROR("SetEventCallbacks/negative-size", JVMTI(SetEventCallbacks, &both, -1));
    CHECK_ERROR("bad-mode", JVMTI(SetEventNotificationMode, 2, event, NULL));
    const int bad_events[] = {-1, 0, 72, 85, 1000};
    for (int i = 0; i < COUNT_OF(bad_events); i++)
        CHECK_ERROR(ID("bad-event/%d", bad_events[i]), enable_event(bad_events[i], NULL));
    CHECK_ERROR("not-a-thread", enable_event(event, klass));
    CHECK_ERROR("new-thread", enable_event(event, unstarted));
    CHECK_ERROR("ended-thread", enable_event(event, ended));
    TRY_FOR_THREAD(VM_INIT);
    TRY_FOR_THREAD(VM_START);
    TRY_FOR_THREAD(VM_DEATH);
    TRY_FOR_THREAD(THREAD_START);
    TRY_FOR_THREAD(DYNAMIC_CODE_GENERATED);
    TRY_FOR_THREAD(DATA_DUMP_REQUEST);
    TRY_FOR_THREAD(THREAD_END);
    TRY_FOR_THREAD(CLASS_LOAD);
    TRY_FOR_THREAD(CLASS_PREPARE);
    TRY_FOR_THREAD(CLASS_FILE_LOAD_HOOK);
    TRY_FOR_THREAD(RESOURCE_EXHAUSTED);
    HOLDS("for-thread/NATIVE_METHOD_BIND", .can_generate_native_method_bind_events = 1);
    TRY_FOR_THREAD(NATIVE_METHOD_BIND);
    HOLDS("for-thread/COMPILED_METHOD_LOAD", .can_generate_compiled_method_load_events = 1);
    TRY_FOR_THREAD(COMPILED_METHOD_LOAD);
    HOLDS("for-thread/COMPILED_METHOD_UNLOAD", .can_generate_compiled_method_load_events = 1);
    TRY_FOR_THREAD(COMPILED_METHOD_UNLOAD);
}

static void JNICALL on_dump(jvmtiEnv *env) {
    log_add(&dumps, env == jvmti ? "first" : "second");
}

// A VM may ignore a signal that closely follows another, as OpenJ9 does for 200 ms, so one that
// brings no event is sent again. That happens only after a whole wait: any sooner, a VM that is
// merely slow would answer both signals and seem to send each event twice.
static Text dumps_after_signal(int awaited) {
    enum { MAX_SIGNALS = 2 };
    for (int sent = 0; sent < MAX_SIGNALS && log_count(&dumps) == 0; sent++) {
        // To the process, as a terminal sends it: the calling thread may have it blocked.
        kill(getpid(), SIGQUIT);
        log_await(&dumps, awaited);
    }
    let_others_run();
    return log_take(&dumps);
}

NATIVE(void, EventControl_quitSignal) {
    jvmtiEnv *env = new_environment();
    jvmtiEvent event = JVMTI_EVENT_DATA_DUMP_REQUEST;
    if (!env || !ON_EVENT(DataDumpRequest, on_dump) ||
        !REQUIRE(set_callbacks(env, &agent_callbacks)) ||
        !REQUIRE(CALL(env, SetEventNotificationMode, JVMTI_ENABLE, event, NULL)))
        return;
    CHECK("DataDumpRequest/enabled", enable_event(event, NULL), "%s", dumps_after_signal(2).s);
    CHECK("DataDumpRequest/disabled", disable_event(event, NULL), "%s", dumps_after_signal(1).s);
    CALL(env, SetEventNotificationMode, JVMTI_DISABLE, event, NULL);
}

ON_LOAD {
    IN_SEQUENCE("platform", "virtual"); // An environment that is not disposed goes on listening.
    // Some VMs offer it later only if some environment had it from the start.
    WANT(.can_generate_exception_events = 1);
    WANT(.can_generate_native_method_bind_events = 1,
         .can_generate_compiled_method_load_events = 1);
}
