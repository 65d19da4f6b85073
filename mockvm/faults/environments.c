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

static jvmtiError stay_primordial(Env *env, jvmtiPhase *phase) {
    TRY(BELOW(early_start_is_primordial).GetPhase(env, phase));
    const Thread *self = thread_current();
    if (self && self->at_event == JVMTI_EVENT_VM_START &&
        env->capabilities.can_generate_early_vmstart)
        *phase = JVMTI_PHASE_PRIMORDIAL;
    return JVMTI_ERROR_NONE;
}

INSTALL(early_start_is_primordial) {
    jvmti_bodies.GetPhase = stay_primordial;
}
