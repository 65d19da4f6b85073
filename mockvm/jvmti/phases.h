// The VM's life as agents see it. It starts in the OnLoad phase; call these in this order.
#pragma once

#include "threads/thread.h"

void jvmti_enter_primordial_phase(void);
// Each of these sends its event: VMStart to the environments that want it early, VMStart to the
// others, VMInit and VMDeath.
void jvmti_enter_early_start_phase(Thread *self);
void jvmti_enter_start_phase(Thread *self);
void jvmti_enter_live_phase(Thread *self);
void jvmti_enter_dead_phase(Thread *self);

// Straight to the dead phase, with no event.
void jvmti_fail_to_start(void);
