// VMDeath is still in the live phase, though a VM may have stopped its collector's threads by then.
#include "support/gate.h"

static void JNICALL on_death(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED) {
    CHECK_ERROR("VMDeath/ForceGarbageCollection", JVMTI(ForceGarbageCollection));
    transcript_end();
}

NATIVE(void, LastCollection_collectAtDeath) {
    if (ON_EVENT(VMDeath, on_death) && REQUIRE(enable_event(JVMTI_EVENT_VM_DEATH, NULL)))
        defer_transcript_end();
}

ON_LOAD {
}
