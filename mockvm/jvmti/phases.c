#include "jvmti/phases.h"

#include "jvmti/compiled_code.h"
#include "jvmti/frame.h"
#include "jvmti/idle_hooks.h"

jvmtiPhase jvmti_phase = JVMTI_PHASE_ONLOAD;
static bool start_is_early;

jvmtiPhase env_phase(const Env *env) {
    bool waits = start_is_early && !env->capabilities.can_generate_early_vmstart;
    return waits ? JVMTI_PHASE_PRIMORDIAL : jvmti_phase;
}

bool env_is_in(const Env *env, unsigned phases) {
    switch (env_phase(env)) {
    case JVMTI_PHASE_ONLOAD: return phases & ONLOAD;
    case JVMTI_PHASE_PRIMORDIAL: return phases & PRIMORDIAL;
    case JVMTI_PHASE_START: return phases & START;
    case JVMTI_PHASE_LIVE: return phases & LIVE;
    default: return phases & DEAD;
    }
}

static void enter(jvmtiPhase phase) {
    jvmti_phase = phase;
    events_refresh();
}

void jvmti_enter_primordial_phase(void) {
    enter(JVMTI_PHASE_PRIMORDIAL);
    start_compiler();
}

static void send_start(Thread *self, bool early) {
    start_is_early = early;
    enter(JVMTI_PHASE_START);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_VM_START, NULL) {
        if (env->capabilities.can_generate_early_vmstart != early) continue;
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_VM_START);
        DELIVER(&to, env, VMStart, to.jni);
    }
}

void jvmti_enter_early_start_phase(Thread *self) {
    send_start(self, true);
}

void jvmti_enter_start_phase(Thread *self) {
    send_start(self, false);
}

void jvmti_enter_live_phase(Thread *self) {
    enter(JVMTI_PHASE_LIVE);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_VM_INIT, NULL) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_VM_INIT);
        DELIVER(&to, env, VMInit, to.jni, to.thread);
    }
}

void jvmti_enter_dead_phase(Thread *self) {
    FOR_EACH_LISTENER(env, JVMTI_EVENT_VM_DEATH, NULL) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_VM_DEATH);
        DELIVER(&to, env, VMDeath, to.jni);
    }
    report_idle_hooks();
    enter(JVMTI_PHASE_DEAD);
}

void jvmti_fail_to_start(void) {
    start_is_early = false;
    enter(JVMTI_PHASE_DEAD);
}
