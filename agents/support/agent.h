// Starting an agent, and short ways to call the VM.
#ifndef SUPPORT_AGENT_H
#define SUPPORT_AGENT_H

#include <jvmti.h>
#include <stdbool.h>

extern JavaVM *java_vm;
extern jvmtiEnv *jvmti;
extern int jvmti_version;         // as a release: 8 for JVMTI 1.2, then 9, 11, 17...
extern const char *agent_options; // never NULL; valid until Agent_OnLoad returns

// JVMTI(GetPhase, &phase) calls through `jvmti`; JNI(FindClass, name) through the `jni` in scope.
#define JVMTI(...) CALL(jvmti, __VA_ARGS__)
#define JNI(...) CALL(jni, __VA_ARGS__)
// The same through any environment: CALL(second, GetPhase, &phase).
#define CALL(env, function, ...) FUNCTIONS_OF(env)->function(env, ##__VA_ARGS__)
#define FUNCTIONS_OF(env) _Generic(env, jvmtiEnv *: jvmti_functions(env), default: *(env))
// Those of audit.c, which pass each call on to the VM. Without that file, the VM's own.
const struct jvmtiInterface_1_ *jvmti_functions(const void *env);
extern const struct jvmtiInterface_1_ *audited_functions;

// CAPABILITIES(.can_suspend = 1)
#define CAPABILITIES(...) without_stray_bits(&(jvmtiCapabilities){__VA_ARGS__})
// C need not clear the unnamed bit-fields of a structure on the stack, and clang loses them in one
// that is returned by value. They would then be taken for capabilities.
jvmtiCapabilities *without_stray_bits(jvmtiCapabilities *capabilities);

// Defines Agent_OnLoad and Agent_OnAttach. The block that follows runs in either, once the
// environment and the transcript exist. A late agent reports the block's checks as unsupported.
#define ON_LOAD                                                                               \
    static void on_load(void);                                                                \
    JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved UNUSED) {   \
        return agent_load(vm, options, on_load, false);                                       \
    }                                                                                         \
    JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved UNUSED) { \
        return agent_load(vm, options, on_load, true);                                        \
    }                                                                                         \
    static void on_load(void)
jint agent_load(JavaVM *vm, const char *options, void (*on_load)(void), bool is_late);

// Declares a static native method of a fixture; the body has `jni` and `klass`.
#define NATIVE(type, class_and_method, ...)                            \
    JNIEXPORT type JNICALL Java_##class_and_method(JNIEnv *jni UNUSED, \
                                                   jclass klass UNUSED, ##__VA_ARGS__)
#define UNUSED __attribute__((unused))

// Each reports the current scope as unsupported and returns false if the VM falls short. Outside
// any scope of ON_LOAD that is the whole launch, and Gate.run then leaves the fixture out.
#define NEED(...) need_capabilities(jvmti, CAPABILITIES(__VA_ARGS__))
bool need_capabilities(jvmtiEnv *env, const jvmtiCapabilities *wanted);
bool need_version(int major);
// The same for only the checks below an id.
bool has_version(const char *id, int major);
// For the checks at and below `id`, which build on the VM's start. A late agent leaves them out. A
// case that listens for VMStart or VMInit through ON_EVENT, and does not call this, loses them all.
bool need_onload_phase(const char *id);

// A further environment, for the caller to dispose; NULL, with the scope blocked, on failure.
jvmtiEnv *new_environment(void);

// Installs one callback of `jvmti` and keeps the others: ON_EVENT(Breakpoint, on_breakpoint).
#define ON_EVENT(event, callback) (agent_callbacks.event = (callback), install_callbacks())
extern jvmtiEventCallbacks agent_callbacks;
bool install_callbacks(void);
// If set, is installed in place of agent_callbacks.Breakpoint and must pass on what is not its own.
extern jvmtiEventBreakpoint breakpoint_filter;

// A NULL thread means all threads.
jvmtiError enable_event(jvmtiEvent event, jthread thread);
jvmtiError disable_event(jvmtiEvent event, jthread thread);

// From version 26, GetLocal, SetLocal and NotifyFramePop may decline any frame with OPAQUE_FRAME.
bool is_frame_declined(jvmtiError answer);
// Returns such a call's answer. If it declines, the checks at and below `id` are left out.
jvmtiError need_frame(const char *id, jvmtiError answer);

// ClearAllFramePops, which older headers lack. Call it only after need_version(25).
jvmtiError clear_all_frame_pops(jvmtiEnv *env, jthread thread);

// Deallocate for any pointer type, NULL included.
void deallocate(void *memory);

// If a Java exception is pending: clears it, reports the scope as blocked and returns false.
bool no_exception(JNIEnv *jni);

// For checks after main (VMDeath, Agent_OnUnload): the case then calls transcript_end itself.
void defer_transcript_end(void);

#endif
