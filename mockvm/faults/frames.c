// Faults in the functions that pop a frame, or ask to be told when one is popped.
#include "faults/fault.h"

static jvmtiError accept_duplicate(Env *env, jthread reference, jint depth) {
    jvmtiError error = BELOW(frame_pop_duplicate_accepted).NotifyFramePop(env, reference, depth);
    return error == JVMTI_ERROR_DUPLICATE ? JVMTI_ERROR_NONE : error;
}

INSTALL(frame_pop_duplicate_accepted) {
    jvmti_bodies.NotifyFramePop = accept_duplicate;
}

static jvmtiError ask_carrier_for_suspension(Env *env, jthread reference, jint depth) {
    if (is_unmounted(live_thread(reference))) return JVMTI_ERROR_THREAD_NOT_SUSPENDED;
    return BELOW(unmounted_frame_pop_refused).NotifyFramePop(env, reference, depth);
}

INSTALL(unmounted_frame_pop_refused) {
    jvmti_bodies.NotifyFramePop = ask_carrier_for_suspension;
}

static jvmtiError pop_only_suspended(Env *env, jthread reference) {
    const Thread *thread = reference ? live_thread(reference) : NULL;
    if (thread && !thread->suspended) return JVMTI_ERROR_THREAD_NOT_SUSPENDED;
    return BELOW(own_pop_frame_refused).PopFrame(env, reference);
}

INSTALL(own_pop_frame_refused) {
    jvmti_bodies.PopFrame = pop_only_suspended;
}

static jvmtiError accept_unmounted_duplicate(Env *env, jthread reference, jint depth) {
    jvmtiError error = BELOW(unmounted_duplicate_accepted).NotifyFramePop(env, reference, depth);
    bool is_missed = error == JVMTI_ERROR_DUPLICATE && is_unmounted(live_thread(reference));
    return is_missed ? JVMTI_ERROR_NONE : error;
}

INSTALL(unmounted_duplicate_accepted) {
    jvmti_bodies.NotifyFramePop = accept_unmounted_duplicate;
}

static jvmtiError take_unmounted_for_suspended(Env *env, jthread reference, jint depth) {
    Thread *paused = is_unmounted(live_thread(reference)) ? begin_pause(reference) : NULL;
    return end_pause(paused,
                     BELOW(unmounted_needs_no_suspension).NotifyFramePop(env, reference, depth));
}

INSTALL(unmounted_needs_no_suspension) {
    jvmti_bodies.NotifyFramePop = take_unmounted_for_suspended;
}
