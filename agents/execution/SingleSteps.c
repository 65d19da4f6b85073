// The trace logs the steps; these are the native methods that they pass by.
#include "support/gate.h"
#include "support/trace.h"

NATIVE(void, SingleSteps_00024Traced_callBack) {
    jmethodID leaf = find_method(klass, "leaf");
    if (leaf) JNI(CallStaticIntMethod, klass, leaf);
}

NATIVE(void, SingleSteps_step, jboolean enabled) {
    jthread self = NULL;
    if (REQUIRE(JVMTI(GetCurrentThread, &self)))
        REQUIRE((enabled ? enable_event : disable_event)(JVMTI_EVENT_SINGLE_STEP, self));
}

ON_LOAD {
    if (NEED(.can_generate_single_step_events = 1)) use_trace();
}
