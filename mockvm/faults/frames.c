// Faults in the functions that pop a frame, or ask to be told when one is popped.
#include "faults/fault.h"
#include "threads/monitor.h"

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

static jvmtiError notify_every_environment(Env *env, jthread reference, jint depth) {
    TRY(BELOW(frame_pop_for_all).NotifyFramePop(env, reference, depth));
    FOR_EACH(Env, other, &environments) {
        if (other != env && !other->disposed)
            BELOW(frame_pop_for_all).NotifyFramePop(other, reference, depth);
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(frame_pop_for_all) {
    jvmti_bodies.NotifyFramePop = notify_every_environment;
}

static jvmtiError return_any_object(Env *env, jthread reference, jobject object) {
    jvmtiError error =
        BELOW(returned_object_unchecked).ForceEarlyReturnObject(env, reference, object);
    if (error != JVMTI_ERROR_TYPE_MISMATCH) return error;
    Context *context = &live_thread(reference)->context;
    if (context->top->method->result_kind != KIND_REFERENCE) return error;
    context_request_return(context, REF_VALUE(dereference(object)));
    return JVMTI_ERROR_NONE;
}

INSTALL(returned_object_unchecked) {
    jvmti_bodies.ForceEarlyReturnObject = return_any_object;
}

static jvmtiError pop_without_unlocking(Env *env, jthread reference) {
    TRY(BELOW(pop_frame_keeps_monitors).PopFrame(env, reference));
    Thread *thread = live_thread(reference);
    FOR_EACH(Hold, hold, &thread->holds) {
        if (hold->frame_depth == thread->context.top->depth) hold->frame_depth = 0;
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(pop_frame_keeps_monitors) {
    jvmti_bodies.PopFrame = pop_without_unlocking;
}
