// The Capability group. Unless a choice says otherwise, each capability can be added in the live
// phase too. The specification sets no limit even for the two "early" ones, which then do nothing.
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "jvmti/late_capabilities.h"
#include "model/later_capabilities.h"
#include "runtime/settings.h"

// The members of jvmtiCapabilities that have a name.
static const jvmtiCapabilities defined = {
#define CAPABILITY(name) .name = 1,
#include "model/capabilities.def"
#undef CAPABILITY
};

typedef struct {
    uint8_t bytes[sizeof(jvmtiCapabilities)];
} Bits;

// Drops the unnamed members, which an agent need not have cleared.
static Bits bits_of(const jvmtiCapabilities *capabilities) {
    Bits bits;
    for (size_t i = 0; i < sizeof bits; i++) {
        bits.bytes[i] = ((const uint8_t *)capabilities)[i] & ((const uint8_t *)&defined)[i];
    }
    return bits;
}

static void withhold_solo(const jvmtiCapabilities *taken, jvmtiCapabilities *potential) {
    potential->can_suspend &= !taken->can_suspend;
    potential->can_generate_breakpoint_events &= !taken->can_generate_breakpoint_events;
    potential->can_generate_field_access_events &= !taken->can_generate_field_access_events;
    potential->can_generate_field_modification_events &=
        !taken->can_generate_field_modification_events;
    potential->can_generate_sampled_object_alloc_events &=
        !taken->can_generate_sampled_object_alloc_events;
}

jvmtiError jvmti_GetPotentialCapabilities(Env *env, jvmtiCapabilities *capabilities_ptr) {
    memcpy(capabilities_ptr, &defined, sizeof defined);
    if (env->has_enabled_class_hook && !env->retransformation_capable) {
        capabilities_ptr->can_retransform_classes = 0;
    }
    if (settings.choices.redefine_any_withheld) capabilities_ptr->can_redefine_any_class = 0;
    withhold_late_capabilities(&env->capabilities, capabilities_ptr);
    FOR_EACH(Env, other, &environments) {
        if (other != env && settings.choices.solo_capabilities)
            withhold_solo(&other->capabilities, capabilities_ptr);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_AddCapabilities(Env *env, const jvmtiCapabilities *capabilities_ptr) {
    jvmtiCapabilities potential;
    TRY(jvmti_bodies.GetPotentialCapabilities(env, &potential));
#define REFUSE_LATER(name, place, since)                                                \
    if (settings.spec_version >= (since) && has_capability_at(capabilities_ptr, place)) \
        return JVMTI_ERROR_NOT_AVAILABLE;
    LATER_CAPABILITIES(REFUSE_LATER)
    Bits wanted = bits_of(capabilities_ptr), available = bits_of(&potential);
    for (size_t i = 0; i < sizeof wanted; i++) {
        if (wanted.bytes[i] & ~available.bytes[i]) return JVMTI_ERROR_NOT_AVAILABLE;
    }
    uint8_t *held = (uint8_t *)&env->capabilities;
    for (size_t i = 0; i < sizeof wanted; i++)
        held[i] |= wanted.bytes[i];
    note_added_capabilities(capabilities_ptr);
    events_refresh();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RelinquishCapabilities(Env *env, const jvmtiCapabilities *capabilities_ptr) {
    Bits unwanted = bits_of(capabilities_ptr);
    uint8_t *held = (uint8_t *)&env->capabilities;
    for (size_t i = 0; i < sizeof unwanted; i++)
        held[i] &= ~unwanted.bytes[i];
    events_refresh();
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetCapabilities(Env *env, jvmtiCapabilities *capabilities_ptr) {
    memcpy(capabilities_ptr, &env->capabilities, sizeof env->capabilities);
    return JVMTI_ERROR_NONE;
}
