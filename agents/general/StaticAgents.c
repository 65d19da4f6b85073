// An agent L is statically linked if the VM's process exports Agent_OnLoad_L. This library is
// loaded first, and makes its own symbols global. To the VM the agents below are then part of the
// process, as they would be if they had been linked into its executable. None of them has a file.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/gate.h"

static EventLog named_calls, path_calls, late_calls, endings;
static Text named_options, path_options, late_options;
static bool is_the_agent; // false in a copy of this library

static const char *own_file(void) {
    Dl_info info;
    return dladdr(&is_the_agent, &info) ? info.dli_fname : "";
}

static void record_call(EventLog *calls, JavaVM *vm, Text *kept, const char *options) {
    jvmtiPhase phase = 0;
    JVMTI(GetPhase, &phase);
    JNIEnv *jni = NULL;
    if (phase == JVMTI_PHASE_LIVE) CALL(vm, GetEnv, (void **)&jni, JNI_VERSION_1_8);
    log_add(calls, "called with %s %s", vm == java_vm ? "the VM" : "another VM",
            phase == JVMTI_PHASE_ONLOAD ? "in the OnLoad phase"
            : jni                       ? "in the live phase, on an attached thread"
                                        : "at another time");
    *kept = options ? text("'%s'", options) : text("NULL");
}

#define ENTRY_POINT(name) \
    JNIEXPORT jint JNICALL name(JavaVM *vm, char *options, void *reserved UNUSED)

ENTRY_POINT(Agent_OnLoad_GateNamed) {
    record_call(&named_calls, vm, &named_options, options);
    return JNI_OK;
}

ENTRY_POINT(Agent_OnLoad_GateByPath) {
    record_call(&path_calls, vm, &path_options, options);
    return JNI_OK;
}

// Its Agent_OnLoad_L is what makes an agent a static one, even if it is only ever attached.
#define LATE_AGENT(name, result)                              \
    ENTRY_POINT(Agent_OnLoad_##name) {                        \
        record_call(&late_calls, vm, &late_options, options); \
        return JNI_ERR;                                       \
    }                                                         \
    ENTRY_POINT(Agent_OnAttach_##name) {                      \
        record_call(&late_calls, vm, &late_options, options); \
        return result;                                        \
    }

LATE_AGENT(GateLate, JNI_OK)
LATE_AGENT(GateBare, JNI_OK)
LATE_AGENT(GateFailing, JNI_ERR)

static void report(const char *id, EventLog *calls, const Text *options) {
    OBSERVE(id, "%s", log_take(calls).s);
    OBSERVE(ID("%s/options", id), "%s", options->s);
}

NATIVE(void, StaticAgents_reportLoads) {
    report("by-name", &named_calls, &named_options);
    report("by-path", &path_calls, &path_options);
}

NATIVE(void, StaticAgents_reportAttach) {
    report("entry", &late_calls, &late_options);
    log_take(&late_calls);
    late_options = text("none");
}

NATIVE(jstring, StaticAgents_00024Caller_whichLibrary) {
    return JNI(NewStringUTF, is_the_agent ? "the agent" : "the loader's library");
}

NATIVE(jstring, StaticAgents_copyLibrary) {
    static const char name[] = "libcopy.so";
    FILE *from = fopen(own_file(), "rb"), *to = fopen(name, "wb");
    bool is_copied = from && to;
    for (int byte; is_copied && (byte = getc(from)) != EOF;)
        is_copied = putc(byte, to) != EOF;
    if (from) (void)fclose(from);
    if (to && fclose(to) != 0) is_copied = false;
    char path[PATH_MAX];
    if (is_copied && realpath(name, path)) return JNI(NewStringUTF, path);
    JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalStateException"), "cannot copy the agent");
    return NULL;
}

static void JNICALL on_death(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED) {
    log_add(&endings, "VMDeath");
}

JNIEXPORT void JNICALL Agent_OnUnload_GateNamed(JavaVM *vm UNUSED) {
    log_add(&endings, "Agent_OnUnload_L");
}

// The order of the agents' shutdown functions is not specified, so the last word is the process's.
static void report_endings(void) {
    if (scope("unload")) OBSERVE("order", "%s", log_take(&endings).s);
    transcript_end();
}

ON_LOAD {
    is_the_agent = true;
    if (!dlopen(own_file(), RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL)) blocked("", "%s", dlerror());
    if (ON_EVENT(VMDeath, on_death) && REQUIRE(enable_event(JVMTI_EVENT_VM_DEATH, NULL)) &&
        atexit(report_endings) == 0)
        defer_transcript_end();
}
