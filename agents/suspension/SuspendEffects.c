#include <stdatomic.h>

#include "support/gate.h"
#include "suspension/ways.h"

static atomic_bool in_native;

NATIVE(jboolean, SuspendEffects_offers, jint way) {
    return way != WAY_ALL || HOLDS("", .can_support_virtual_threads = 1);
}

NATIVE(void, SuspendEffects_suspend, jint way, jthread thread) {
    REQUIRE(suspend_by((Way)way, thread));
}

NATIVE(void, SuspendEffects_resume, jint way, jthread thread) {
    REQUIRE(resume_by((Way)way, thread));
}

NATIVE(jboolean, SuspendEffects_isSuspended, jthread thread) {
    return is_suspended(thread);
}

NATIVE(void, SuspendEffects_suspendSelf, jint way, jthread thread) {
    IN_SEQUENCE("");
    CHECK_ERROR("on-return", suspend_by((Way)way, thread));
}

NATIVE(void, SuspendEffects_awaitSuspension, jthread thread) {
    WAIT_UNTIL(is_suspended(thread));
    OBSERVE("state", "%s", suspension(thread).s);
}

NATIVE(void, SuspendEffects_stayInNative) {
    in_native = true;
    WAIT_UNTIL(!in_native);
}

NATIVE(void, SuspendEffects_suspendInNative, jthread thread) {
    WAIT_UNTIL(in_native);
    REQUIRE(JVMTI(SuspendThread, thread));
    in_native = false;
}

ON_LOAD {
    if (NEED(.can_suspend = 1)) WANT(.can_support_virtual_threads = 1);
}
