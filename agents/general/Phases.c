// The VM's life from Agent_OnLoad to Agent_OnUnload, and what may be called when.
#include <stdatomic.h>
#include <string.h>

#include "general/harmless_calls.h"

enum { PHASE_COUNT = 5 };

static bool tries_calls;
static jvmtiEnv *caller; // has no events, so that calls through it disturb none
static jvmtiEnv *spares[PHASE_COUNT];
static atomic_int spares_used;
static EventLog life, early_life, silent_life;

static const char *phase_name(jvmtiEnv *env) {
    jvmtiPhase phase = 0;
    if (CALL(env, GetPhase, &phase) != JVMTI_ERROR_NONE) return "error";
    switch (phase) {
    case JVMTI_PHASE_ONLOAD: return "ONLOAD";
    case JVMTI_PHASE_PRIMORDIAL: return "PRIMORDIAL";
    case JVMTI_PHASE_START: return "START";
    case JVMTI_PHASE_LIVE: return "LIVE";
    case JVMTI_PHASE_DEAD: return "DEAD";
    default: return "unknown";
    }
}

static void visit(const char *moment) {
    OBSERVE(ID("%s/GetPhase", moment), "%s", phase_name(jvmti));
    if (!tries_calls) return;
    jvmtiEnv *env = caller;
    call_any_phase_functions(env, moment);
    call_load_or_live_functions(env, moment);
    call_start_or_live_functions(env, moment);
    call_live_functions(env, moment);
    TRY_CALL(SetSystemProperty, "java.library.path", ".");
    env = spares[spares_used++];
    TRY_CALL(DisposeEnvironment);
}

static void JNICALL on_first_class(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED,
                                   jclass redefined UNUSED, jobject loader UNUSED,
                                   const char *name UNUSED, jobject domain UNUSED,
                                   jint length UNUSED, const unsigned char *bytes UNUSED,
                                   jint *new_length UNUSED, unsigned char **new_bytes UNUSED) {
    static atomic_bool seen;
    if (atomic_exchange(&seen, true)) return;
    if (log_count(&early_life) || log_count(&life) > 1)
        unsupported("primordial", "no class is loaded before VMStart");
    else
        visit("primordial");
}

static const char *jni_state(JNIEnv *jni) {
    return jni && JNI(GetVersion) >= JNI_VERSION_1_8 ? "with JNI" : "without JNI";
}

static void JNICALL on_early_start(jvmtiEnv *env, JNIEnv *jni) {
    log_add(&early_life, "%s %s", phase_name(env), jni_state(jni));
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni) {
    log_add(&life, "VMStart");
    OBSERVE("VMStart/arguments", "%s", jni_state(jni));
    visit("start");
}

static void JNICALL on_init(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    OBSERVE("VMInit/arguments", "%s %s", jni_state(jni), thread_name(jni, thread).s);
    visit("live");
    log_add(&life, "VMInit");
}

static void JNICALL on_thread_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    if (strcmp(thread_name(jni, thread).s, "main") == 0) log_add(&life, "ThreadStart");
}

NATIVE(void, Phases_reached, jstring what) {
    log_add(&life, "%s", string_text(jni, what).s);
}

static void JNICALL on_death(jvmtiEnv *env, JNIEnv *jni) {
    log_add(&life, "VMDeath");
    OBSERVE("VMDeath/arguments", "%s", jni_state(jni));
    OBSERVE("dying/GetPhase", "%s", phase_name(env));
}

JNIEXPORT void JNICALL Agent_OnUnload(JavaVM *vm UNUSED) {
    visit("dead");
    OBSERVE("VMDeath/order", "%s", log_take(&life).s);
    OBSERVE("VMStart/early", "%s", log_take(&early_life).s);
    OBSERVE("VMInit/disabled", "%s", log_take(&silent_life).s);
    transcript_end();
}

static void JNICALL on_unwanted(jvmtiEnv *env, JNIEnv *jni UNUSED) {
    log_add(&silent_life, "an event in the phase %s", phase_name(env));
}

static void JNICALL on_unwanted_init(jvmtiEnv *env, JNIEnv *jni, jthread thread UNUSED) {
    on_unwanted(env, jni);
}

// Through a new environment. If the VM lacks the capabilities, the checks below `id` are
// unsupported.
static void listen_apart(const char *id, const jvmtiCapabilities *capabilities, jvmtiEvent event,
                         jvmtiEventCallbacks callbacks) {
    jvmtiEnv *env = new_environment();
    if (env && scope("%s", id) && add_for_checks("", env, capabilities)) {
        REQUIRE(CALL(env, SetEventCallbacks, &callbacks, sizeof callbacks));
        if (event) REQUIRE(CALL(env, SetEventNotificationMode, JVMTI_ENABLE, event, NULL));
    }
    scope("%s", "");
}

ON_LOAD {
    defer_transcript_end();
    tries_calls = strcmp(agent_options, "calls") == 0;
    caller = new_environment();
    for (int i = 0; i < PHASE_COUNT; i++)
        spares[i] = new_environment();
    log_add(&life, "Agent_OnLoad");
    visit("load");
    if (tries_calls)
        listen_apart("primordial",
                     CAPABILITIES(.can_generate_all_class_hook_events = 1,
                                  .can_generate_early_class_hook_events = 1),
                     JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                     (jvmtiEventCallbacks){.ClassFileLoadHook = on_first_class});
    listen_apart("VMStart/early", CAPABILITIES(.can_generate_early_vmstart = 1),
                 JVMTI_EVENT_VM_START, (jvmtiEventCallbacks){.VMStart = on_early_start});
    listen_apart("VMInit/disabled", CAPABILITIES(0), 0,
                 (jvmtiEventCallbacks){
                     .VMStart = on_unwanted, .VMInit = on_unwanted_init, .VMDeath = on_unwanted});
    ON_EVENT(VMStart, on_start);
    ON_EVENT(VMInit, on_init);
    ON_EVENT(VMDeath, on_death);
    ON_EVENT(ThreadStart, on_thread_start);
    REQUIRE(enable_event(JVMTI_EVENT_VM_START, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_VM_INIT, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_VM_DEATH, NULL));
    REQUIRE(enable_event(JVMTI_EVENT_THREAD_START, NULL));
}
