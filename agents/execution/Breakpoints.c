// Sets and clears breakpoints; the trace logs their hits.
#include <stdint.h>

#include "support/gate.h"
#include "support/trace.h"

enum { SUM_LENGTH = 4 };

NATIVE(void, Breakpoints_set, jstring id, jclass traced, jlong location) {
    jmethodID sum = find_method(traced, "sum");
    if (sum)
        CHECK_ERROR(ID("SetBreakpoint/%s", string_text(jni, id).s),
                    JVMTI(SetBreakpoint, sum, location));
}

NATIVE(void, Breakpoints_clear, jstring id, jclass traced, jlong location) {
    jmethodID sum = find_method(traced, "sum");
    if (sum)
        CHECK_ERROR(ID("ClearBreakpoint/%s", string_text(jni, id).s),
                    JVMTI(ClearBreakpoint, sum, location));
}

static void clear_this_breakpoint(jvmtiEvent event UNUSED, jmethodID method, jlocation location) {
    after_traced_event = NULL;
    REQUIRE(JVMTI(ClearBreakpoint, method, location));
}

NATIVE(void, Breakpoints_clearAtNextHit) {
    after_traced_event = clear_this_breakpoint;
}

static void check_refusal(const char *flaw, jvmtiEnv *env, jmethodID method, jlocation location) {
    CHECK_ERROR(ID("ClearBreakpoint/%s", flaw), CALL(env, ClearBreakpoint, method, location));
    CHECK_ERROR(ID("SetBreakpoint/%s", flaw), CALL(env, SetBreakpoint, method, location));
}

NATIVE(void, Breakpoints_checkArguments, jclass traced) {
    jmethodID sum = find_method(traced, "sum");
    jmethodID count = find_method(traced, "count");
    jmethodID foreign = find_method(traced, "foreign");
    jmethodID bodiless = find_method(traced, "bodiless");
    jvmtiEnv *bare = new_environment();
    if (!sum || !count || !foreign || !bodiless || !bare) return;
    check_refusal("no-capability", bare, sum, 0);
    CALL(bare, DisposeEnvironment);
    if (!HOLDS("", .can_generate_breakpoint_events = 1)) return;
    check_refusal("null-method", jvmti, NULL, 0);
    check_refusal("negative", jvmti, sum, -1);
    check_refusal("past-the-end", jvmti, sum, SUM_LENGTH);
    check_refusal("over-32-bits", jvmti, sum, INT64_C(1) << 32);
    check_refusal("native-method", jvmti, foreign, 0);
    check_refusal("abstract-method", jvmti, bodiless, 0);
    // Last, as a VM that accepts it may spoil the method.
    check_refusal("inside-an-instruction", jvmti, count, 1);
}

ON_LOAD {
    IN_SEQUENCE("platform", "virtual"); // Both set their breakpoints in the same methods.
    WANT(.can_generate_breakpoint_events = 1);
    HOLDS("platform", .can_generate_breakpoint_events = 1);
    HOLDS("virtual", .can_generate_breakpoint_events = 1);
    use_trace();
}
