// Faults in environments and their capabilities.
#include "faults/fault.h"

static jvmtiError dispose_lazily(Env *env) {
    TRY(BELOW(disposed_environment_works).DisposeEnvironment(env));
    env->disposed = jvmti_phase != JVMTI_PHASE_ONLOAD;
    return JVMTI_ERROR_NONE;
}

INSTALL(disposed_environment_works) {
    jvmti_bodies.DisposeEnvironment = dispose_lazily;
}

static jvmtiError always_offer_retransform(Env *env, jvmtiCapabilities *potential) {
    TRY(BELOW(late_retransform_granted).GetPotentialCapabilities(env, potential));
    potential->can_retransform_classes = 1;
    return JVMTI_ERROR_NONE;
}

INSTALL(late_retransform_granted) {
    jvmti_bodies.GetPotentialCapabilities = always_offer_retransform;
}

static bool is_among(const char *function, const char *const *names) {
    while (*names && strcmp(*names, function) != 0)
        names++;
    return *names;
}

static bool forgets_attachment(const char *function) {
    static const char *const need_the_thread[] = {"GetExtensionEvents",
                                                  "GetExtensionFunctions",
                                                  "GetJNIFunctionTable",
                                                  "GetPotentialCapabilities",
                                                  "RelinquishCapabilities",
                                                  "SetEventCallbacks",
                                                  NULL};
    if (is_among(function, need_the_thread)) fault_crash("the calling thread is not attached");
    return is_among(function, (const char *[]){"GetSystemProperties", "GetSystemProperty", NULL});
}

INSTALL(attachment_unchecked) {
    fault_points.serves_unattached = forgets_attachment;
}
