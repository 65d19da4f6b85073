#include "support/situations.h"

#include <stdatomic.h>
#include <string.h>

#include "support/conditions.h"
#include "support/gate.h"

// Just past `target.calls++`, with which every top method begins.
enum { EVENT_LOCATION = 10 };

static Probe *case_probe;
static Probe *case_afterwards;
static bool (*case_admits)(const Situation *planned);

// One situation exists at a time.
static atomic_bool released;
static atomic_bool arrived;
static _Atomic(jmethodID) event_method;

static void stay_in_native(void) {
    arrived = true;
    // Bounded by the main thread, which releases every target.
    while (!released)
        wait_pause(0);
}

static void JNICALL on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                  jlocation location) {
    if (method == event_method && location == EVENT_LOCATION) {
        stay_in_native();
    } else if (agent_callbacks.Breakpoint) {
        agent_callbacks.Breakpoint(env, jni, thread, method, location);
    }
}

void use_situations(Probe *probe, Probe *afterwards) {
    case_probe = probe;
    case_afterwards = afterwards;
    // Some VMs grant these only now, and to one environment. A lack is reported by the situations
    // that it affects.
    WANT(.can_suspend = 1, .can_generate_breakpoint_events = 1);
    breakpoint_filter = on_breakpoint;
    install_callbacks();
}

void admit_situations(bool (*admits)(const Situation *planned)) {
    case_admits = admits;
}

jobject target_field(JNIEnv *jni, const Situation *situation, const char *name) {
    return object_field(jni, situation->target, name, "Ljava/lang/Object;");
}

Text target_text(JNIEnv *jni, const Situation *situation, const char *name) {
    jobject value = target_field(jni, situation, name);
    Text result = to_string(jni, value);
    JNI(DeleteLocalRef, value);
    return result;
}

NATIVE(jboolean, gate_Natives_admits, jint kind, jstring state, jstring variant, jboolean self,
       jboolean suspended, jboolean interrupted, jboolean locking) {
    Text state_text = string_text(jni, state);
    Text variant_text = string_text(jni, variant);
    Situation planned = {.kind = (Kind)kind,
                         .state = state_text.s,
                         .variant = variant_text.s,
                         .self = self,
                         .suspended = suspended,
                         .interrupted = interrupted,
                         .locking = locking};
    bool is_at_event = strcmp(planned.state, "at-event") == 0;
    return (!case_admits || case_admits(&planned)) &&
           HOLDS("", .can_suspend = suspended, .can_generate_breakpoint_events = is_at_event);
}

NATIVE(void, gate_Natives_probe, jboolean afterwards, jthread thread, jthread subject,
       jthread runner, jobject target, jint kind, jstring state, jstring variant, jboolean self,
       jboolean suspended, jboolean interrupted, jboolean locking) {
    Text state_text = string_text(jni, state);
    Text variant_text = string_text(jni, variant);
    Situation situation = {.thread = thread,
                           .subject = subject,
                           .runner = runner,
                           .target = target,
                           .kind = (Kind)kind,
                           .state = state_text.s,
                           .variant = variant_text.s,
                           .self = self,
                           .suspended = suspended,
                           .interrupted = interrupted,
                           .locking = locking};
    Probe *probe = afterwards ? case_afterwards : case_probe;
    if (!probe) return;
    if (!afterwards) conditions_around_probe(jni);
    probe(jni, &situation);
    if (!afterwards && !self) conditions_around_probe(jni);
}

NATIVE(void, gate_Natives_stay) {
    stay_in_native();
}

NATIVE(jboolean, gate_Natives_arrived) {
    return arrived;
}

NATIVE(void, gate_Natives_blockPinned, jobject target) {
    jmethodID block = JNI(GetMethodID, JNI(GetObjectClass, target), "block", "()V");
    // An exception goes on to the caller.
    if (block) JNI(CallVoidMethod, target, block);
}

NATIVE(jboolean, gate_Natives_setBreakpoint, jclass holder, jstring name) {
    jmethodID method = find_method(holder, string_text(jni, name).s);
    if (!method || !REQUIRE(JVMTI(SetBreakpoint, method, EVENT_LOCATION))) return false;
    event_method = method;
    return true;
}

NATIVE(void, gate_Natives_enableBreakpoint, jthread thread) {
    REQUIRE(enable_event(JVMTI_EVENT_BREAKPOINT, thread));
}

NATIVE(jboolean, gate_Natives_suspend, jthread thread) {
    return REQUIRE(JVMTI(SuspendThread, thread));
}

NATIVE(void, gate_Natives_resume, jthread thread) {
    // Whether it is suspended by now is up to the probe, so an error means nothing.
    if (HAS(.can_suspend = 1)) JVMTI(ResumeThread, thread);
}

NATIVE(void, gate_Natives_release) {
    released = true;
}

NATIVE(void, gate_Natives_reset) {
    jmethodID method = atomic_exchange(&event_method, NULL);
    if (method) JVMTI(ClearBreakpoint, method, EVENT_LOCATION);
    arrived = false;
    released = false;
}
