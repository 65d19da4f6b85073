// The part of the Timers group that is not about threads.
#include "jvmti/functions.h"
#include "runtime/settings.h"

jvmtiError jvmti_GetTimerInfo(UNUSED Env *env, jvmtiTimerInfo *info_ptr) {
    // Virtual time jumps ahead when every thread waits.
    *info_ptr = (jvmtiTimerInfo){
        .max_value = INT64_MAX, .may_skip_forward = JNI_TRUE, .kind = JVMTI_TIMER_ELAPSED};
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetTime(UNUSED Env *env, jlong *nanos_ptr) {
    *nanos_ptr = clock_now();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAvailableProcessors(UNUSED Env *env, jint *processor_count_ptr) {
    *processor_count_ptr = PROCESSOR_COUNT;
    return JVMTI_ERROR_NONE;
}
