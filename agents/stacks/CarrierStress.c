// Looks for a frame of a passenger in many samples of a carrier's stack, and prints one result.
#include "stacks/traces.h"

static jmethodID work_method;
static Text breach;

static void look_at(jthread carrier) {
    Trace trace;
    jvmtiError error = take_trace(carrier, 0, MAX_FRAMES, &trace);
    if (error) breach = error_name(error);
    for (jint depth = 0; !error && depth < trace.count; depth++)
        if (trace.frames[depth].method == work_method) breach = text("a passenger's frames");
}

NATIVE(jboolean, CarrierStress_sample, jthread carrier, jboolean suspending) {
    if (!work_method) work_method = find_method(klass, "work");
    // On a VM that cannot suspend the passengers, the samples in which they are free still count.
    suspending = suspending && HAS(.can_suspend = 1, .can_support_virtual_threads = 1);
    if (suspending && !REQUIRE(JVMTI(SuspendAllVirtualThreads, 0, NULL))) return false;
    look_at(carrier);
    if (suspending && !REQUIRE(JVMTI(ResumeAllVirtualThreads, 0, NULL))) return false;
    return !breach.s[0];
}

NATIVE(void, CarrierStress_report) {
    OBSERVE("GetStackTrace", "%s", breach.s[0] ? breach.s : "its own frames");
}

ON_LOAD {
    WANT(.can_suspend = 1, .can_support_virtual_threads = 1);
}
