#include "support/agent.h"

#include <stdio.h>
#include <string.h>

#include "support/conditions.h"
#include "support/lookup.h"
#include "support/names.h"
#include "support/transcript.h"
#include "support/wait.h"

JavaVM *java_vm;
jvmtiEnv *jvmti;
int jvmti_version;
const char *agent_options = "";
jvmtiEventCallbacks agent_callbacks;
jvmtiEventBreakpoint breakpoint_filter;
const struct jvmtiInterface_1_ *audited_functions;

static bool loading;
static bool came_late, knows_of_lateness;
static bool launch_supported = true;
static bool end_deferred;
static const char too_late[] = "needs the OnLoad phase";

const struct jvmtiInterface_1_ *jvmti_functions(const void *env) {
    return audited_functions ? audited_functions : *(const jvmtiEnv *)env;
}

static jint get_environment(jvmtiEnv **env) {
    return (*java_vm)->GetEnv(java_vm, (void **)env, JVMTI_VERSION_1_2);
}

static void prove_attached(void) {
    jvmtiPhase phase = 0;
    if (JVMTI(GetPhase, &phase) == JVMTI_ERROR_NONE && phase == JVMTI_PHASE_LIVE)
        prove("attached", "the agent began in the live phase");
}

jint agent_load(JavaVM *vm, const char *options, void (*on_load)(void), bool is_late) {
    // The first entry counts, if the library was given at the start and is attached as well.
    if (java_vm) return JNI_OK;
    java_vm = vm;
    jint version = 0;
    if (get_environment(&jvmti) != JNI_OK ||
        JVMTI(GetVersionNumber, &version) != JVMTI_ERROR_NONE) {
        (void)fputs("jvmti-gate agent: this VM does not offer JVMTI 1.2\n", stderr);
        return JNI_ERR;
    }
    jvmti_version = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
    // The version follows the release since 9. Before that it was 1.2.
    if (jvmti_version == 1) jvmti_version = 8;
    if (!transcript_open(jvmti_version)) return JNI_ERR;
    if (options) agent_options = options;
    came_late = is_late;
    if (is_late) prove_attached();
    conditions_load();
    loading = true;
    decline_checks(is_late ? too_late : NULL);
    on_load();
    decline_checks(NULL);
    if ((agent_callbacks.VMStart || agent_callbacks.VMInit) && !knows_of_lateness)
        launch_supported &= need_onload_phase("");
    loading = false;
    agent_options = "";
    return JNI_OK;
}

static bool fall_short(const char *reason) {
    unsupported("", "%s", reason);
    if (loading && !scope_is_set()) launch_supported = false;
    return false;
}

jvmtiCapabilities *without_stray_bits(jvmtiCapabilities *capabilities) {
    const jvmtiCapabilities given = *capabilities;
    memset(capabilities, 0, sizeof *capabilities);
#define CAPABILITY(name) capabilities->name = given.name;
#include "model/capabilities.def"
#undef CAPABILITY
    return capabilities;
}

bool need_capabilities(jvmtiEnv *env, const jvmtiCapabilities *wanted) {
    jvmtiError error = CALL(env, AddCapabilities, wanted);
    if (error != JVMTI_ERROR_NOT_AVAILABLE) return require_success(error, "AddCapabilities");
    jvmtiCapabilities lacking = {0};
    if (!REQUIRE(CALL(env, GetPotentialCapabilities, &lacking))) return false;
    unsigned char *bytes = (unsigned char *)&lacking;
    for (size_t i = 0; i < sizeof lacking; i++)
        bytes[i] = (unsigned char)(((const unsigned char *)wanted)[i] & ~bytes[i]);
    return fall_short(text("needs %s", capability_names(&lacking).s).s);
}

bool need_version(int major) {
    return jvmti_version >= major || fall_short(text("needs JVMTI %d", major).s);
}

bool has_version(const char *id, int major) {
    if (jvmti_version < major) unsupported(id, "needs JVMTI %d", major);
    return jvmti_version >= major;
}

bool is_frame_declined(jvmtiError answer) {
    return answer == JVMTI_ERROR_OPAQUE_FRAME && jvmti_version >= 26;
}

jvmtiError need_frame(const char *id, jvmtiError answer) {
    if (is_frame_declined(answer)) leave_out(id, "needs a frame that the VM declines");
    return answer;
}

bool need_onload_phase(const char *id) {
    knows_of_lateness = true;
    if (came_late) leave_out(id, "%s", too_late);
    return !came_late;
}

jvmtiEnv *new_environment(void) {
    jvmtiEnv *env = NULL;
    jint status = get_environment(&env);
    if (status == JNI_OK) return env;
    blocked("", "GetEnv gave %d for a further environment", (int)status);
    return NULL;
}

bool install_callbacks(void) {
    jvmtiEventCallbacks callbacks = agent_callbacks;
    if (breakpoint_filter) callbacks.Breakpoint = breakpoint_filter;
    return REQUIRE(JVMTI(SetEventCallbacks, &callbacks, (jint)sizeof callbacks));
}

jvmtiError enable_event(jvmtiEvent event, jthread thread) {
    return JVMTI(SetEventNotificationMode, JVMTI_ENABLE, event, thread);
}

jvmtiError disable_event(jvmtiEvent event, jthread thread) {
    return JVMTI(SetEventNotificationMode, JVMTI_DISABLE, event, thread);
}

jvmtiError clear_all_frame_pops(jvmtiEnv *env, jthread thread) {
    enum { FUNCTION_NUMBER = 67 };
    jvmtiError(JNICALL * function)(jvmtiEnv *, jthread) = NULL;
    memcpy((void *)&function, (const char *)*env + (FUNCTION_NUMBER - 1) * sizeof function,
           sizeof function);
    return function(env, thread);
}

void deallocate(void *memory) {
    if (memory) JVMTI(Deallocate, memory);
}

bool no_exception(JNIEnv *jni) {
    jthrowable thrown = JNI(ExceptionOccurred);
    if (!thrown) return true;
    JNI(ExceptionClear);
    blocked("", "unexpected %s", object_name(jni, thrown).s);
    JNI(DeleteLocalRef, thrown);
    return false;
}

void defer_transcript_end(void) {
    end_deferred = true;
}

// The native methods of gate.Gate. They are here because every agent links this file.

NATIVE(jboolean, gate_Gate_launchSupported) {
    return launch_supported;
}

NATIVE(void, gate_Gate_end) {
    conditions_end();
    if (!end_deferred) transcript_end();
}

NATIVE(jboolean, gate_Gate_scope, jstring prefix) {
    return scope("%s", string_text(jni, prefix).s);
}

NATIVE(void, gate_Gate_observe, jstring id, jstring observed) {
    OBSERVE(string_text(jni, id).s, "%s", string_text(jni, observed).s);
}

NATIVE(void, gate_Gate_unsupported, jstring reason) {
    unsupported("", "%s", string_text(jni, reason).s);
}

NATIVE(void, gate_Gate_blocked, jstring reason) {
    blocked("", "%s", string_text(jni, reason).s);
}

NATIVE(jboolean, gate_Gate_pause, jint polls) {
    return wait_pause(polls);
}

NATIVE(void, gate_Gate_letOthersRun) {
    let_others_run();
}

NATIVE(jboolean, gate_Threads_showsAtRest, jthread thread) {
    jint state = 0;
    return JVMTI(GetThreadState, thread, &state) != JVMTI_ERROR_NONE ||
           (state & (JVMTI_THREAD_STATE_WAITING | JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER));
}

NATIVE(jobject, gate_Threads_carrier) {
    return find_carrier(jni);
}
