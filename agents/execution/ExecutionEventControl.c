// The fixture switches the events; here are the parts that need a further environment.
#include "execution/all_events.h"

static jvmtiEnv *second;

static bool enable_in_second(jvmtiEvent event) {
    return REQUIRE(CALL(second, SetEventNotificationMode, JVMTI_ENABLE, event, NULL));
}

NATIVE(jboolean, ExecutionEventControl_startSecond) {
    second = new_environment();
    if (!second) return false;
    // A VM may grant these to one environment only.
    static const jvmtiCapabilities wanted = {.can_generate_field_access_events = 1,
                                             .can_generate_field_modification_events = 1,
                                             .can_generate_breakpoint_events = 1};
    if (need_capabilities(second, &wanted) && trace_second_environment(second) &&
        enable_in_second(JVMTI_EVENT_FIELD_ACCESS) &&
        enable_in_second(JVMTI_EVENT_FIELD_MODIFICATION) &&
        enable_in_second(JVMTI_EVENT_BREAKPOINT))
        return true;
    CALL(second, DisposeEnvironment);
    return false;
}

// The first environment has made the same three requests.
NATIVE(void, ExecutionEventControl_requestInSecond, jclass traced) {
    IN_SEQUENCE("");
    jfieldID field = find_declared_field(traced, "field");
    jmethodID method = find_method(traced, "all");
    if (!field || !method) return;
    CHECK_ERROR("SetFieldAccessWatch", CALL(second, SetFieldAccessWatch, traced, field));
    CHECK_ERROR("SetFieldModificationWatch",
                CALL(second, SetFieldModificationWatch, traced, field));
    CHECK_ERROR("SetBreakpoint", CALL(second, SetBreakpoint, method, 0));
}

NATIVE(void, ExecutionEventControl_disposeSecond) {
    REQUIRE(CALL(second, DisposeEnvironment));
}

NATIVE(void, ExecutionEventControl_checkWithoutCapability, jstring name, jint event) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR(ID("no-capability/%s/SetEventNotificationMode", string_text(jni, name).s),
                CALL(bare, SetEventNotificationMode, JVMTI_ENABLE, (jvmtiEvent)event, NULL));
    CALL(bare, DisposeEnvironment);
}

ON_LOAD {
    trace_all_events();
}
