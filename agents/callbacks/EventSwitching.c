// A trial's check gives the result of the operation, and the check below it the events that came.
#include <stdatomic.h>

#include "support/gate.h"
#include "support/occasions.h"

static bool switches_in_own_frame, switches_globally, withdraws;
static jvmtiEventMode mode;
static atomic_bool is_in_native, is_released;
static EventLog events;

static void flip(jthread target) {
    if (withdraws)
        withdraw_occasion();
    else
        switch_occasion(mode, switches_globally ? NULL : target);
}

static bool at_switching_point(JNIEnv *jni UNUSED) {
    jthread self = NULL;
    if (switches_in_own_frame && REQUIRE(JVMTI(GetCurrentThread, &self))) flip(self);
    return switches_in_own_frame;
}

static void on_occasion(const Event *event) {
    log_add(&events, "%s", event_text(event).s);
}

NATIVE(void, EventSwitching_choose, jboolean in_own_frame, jboolean is_on, jboolean is_global,
       jboolean is_withdrawal) {
    withdraws = is_withdrawal;
    switches_in_own_frame = in_own_frame;
    mode = is_on ? JVMTI_ENABLE : JVMTI_DISABLE;
    switches_globally = is_global;
    is_in_native = is_released = false;
    log_take(&events);
}

NATIVE(void, EventSwitching_switchOnBeforehand, jthread target) {
    switch_occasion(JVMTI_ENABLE, target);
}

NATIVE(void, EventSwitching_flip, jthread target) {
    flip(target);
}

NATIVE(void, EventSwitching_callBack) {
    jmethodID in_upcall = JNI(GetStaticMethodID, klass, "inUpcall", "()V");
    if (in_upcall) JNI(CallStaticVoidMethod, klass, in_upcall);
}

NATIVE(void, EventSwitching_stayInNative) {
    is_in_native = true;
    WAIT_UNTIL(is_released);
}

NATIVE(jboolean, EventSwitching_isInNative) {
    return is_in_native;
}

NATIVE(void, EventSwitching_release) {
    is_released = true;
}

NATIVE(void, EventSwitching_report, jstring trial) {
    OBSERVE(ID("%s/events", string_text(jni, trial).s), "%s", log_take(&events).s);
}

ON_LOAD {
    use_occasions(&(OccasionHandlers){NULL, at_switching_point, on_occasion, NULL});
}
