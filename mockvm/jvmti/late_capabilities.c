#include "jvmti/late_capabilities.h"

#include "jvmti/environment.h"
#include "runtime/settings.h"

#define WITHHELD_BY_BOTH                                                                \
    .can_access_local_variables = 1, .can_force_early_return = 1, .can_pop_frame = 1,   \
    .can_generate_breakpoint_events = 1, .can_generate_single_step_events = 1,          \
    .can_generate_field_access_events = 1, .can_generate_field_modification_events = 1, \
    .can_generate_method_entry_events = 1, .can_generate_method_exit_events = 1,        \
    .can_generate_exception_events = 1, .can_generate_frame_pop_events = 1,             \
    .can_generate_early_vmstart = 1, .can_generate_early_class_hook_events = 1,         \
    .can_get_source_debug_extension = 1, .can_maintain_original_method_order = 1

static const jvmtiCapabilities onload_only[] = {
    [LATE_ALL] = {0},
    [LATE_HOTSPOT] = {WITHHELD_BY_BOTH, .can_get_owned_monitor_info = 1,
                      .can_get_owned_monitor_stack_depth_info = 1,
                      .can_get_current_contended_monitor = 1},
    [LATE_OPENJ9] = {WITHHELD_BY_BOTH, .can_generate_sampled_object_alloc_events = 1},
};

// What the OnLoad phase has prepared the VM for.
static jvmtiCapabilities prepared;

// As measured on OpenJ9 21, adding one capability at a time: some prepare it for others too, and
// the two that concern start-up are never offered after it.
static void prepare_as_openj9(jvmtiCapabilities *set) {
    if (set->can_pop_frame || set->can_force_early_return) {
        set->can_pop_frame = set->can_force_early_return = 1;
        set->can_generate_breakpoint_events = set->can_generate_single_step_events = 1;
    }
    set->can_generate_single_step_events |= set->can_generate_frame_pop_events;
    set->can_generate_field_access_events |=
        set->can_generate_breakpoint_events | set->can_generate_frame_pop_events;
    set->can_generate_field_modification_events |= set->can_generate_field_access_events;
    set->can_generate_early_vmstart = set->can_generate_early_class_hook_events = 0;
}

void note_added_capabilities(const jvmtiCapabilities *added) {
    if (jvmti_phase != JVMTI_PHASE_ONLOAD) return;
#define CAPABILITY(name) prepared.name |= added->name;
#include "model/capabilities.def"
#undef CAPABILITY
    if (settings.choices.late_capabilities == LATE_OPENJ9) prepare_as_openj9(&prepared);
}

void withhold_late_capabilities(const jvmtiCapabilities *held, jvmtiCapabilities *potential) {
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) return;
    const jvmtiCapabilities *withheld = &onload_only[settings.choices.late_capabilities];
#define CAPABILITY(name) potential->name &= (withheld->name ^ 1) | prepared.name | held->name;
#include "model/capabilities.def"
#undef CAPABILITY
}
