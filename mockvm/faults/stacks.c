// Faults in the functions that describe a stack.
#include "classfile/opcodes.h"
#include "faults/fault.h"
#include "runtime/library.h"
#include "runtime/members.h"

static jvmtiError count_transition_frames(Env *env, jthread reference, jint *count) {
    TRY(BELOW(transition_frames_counted).GetFrameCount(env, reference, count));
    if (is_in_transition(live_thread(reference))) *count += HIDDEN_FRAMES;
    return JVMTI_ERROR_NONE;
}

INSTALL(transition_frames_counted) {
    jvmti_bodies.GetFrameCount = count_transition_frames;
}

static jvmtiError spend_limit_on_hidden(Env *env, jthread reference, jint start, jint limit,
                                        jvmtiFrameInfo *frames, jint *count) {
    if (is_unmounted(live_thread(reference)) && limit >= HIDDEN_FRAMES) limit -= HIDDEN_FRAMES;
    return BELOW(hidden_frames_use_limit)
        .GetStackTrace(env, reference, start, limit, frames, count);
}

INSTALL(hidden_frames_use_limit) {
    jvmti_bodies.GetStackTrace = spend_limit_on_hidden;
}

static jvmtiError locate_among_yield_frames(Env *env, jthread reference, jint depth,
                                            jmethodID *method, jlocation *location) {
    const Thread *thread = live_thread(reference);
    if (is_unmounted(thread) && thread->wait.timed && depth >= 0) {
        if (depth < HIDDEN_FRAMES) {
            *method = method_id(library_method(library.thread, "yield0", "()V"));
            *location = -1;
            return JVMTI_ERROR_NONE;
        }
        depth -= HIDDEN_FRAMES;
    }
    return BELOW(yield_frame_shows).GetFrameLocation(env, reference, depth, method, location);
}

INSTALL(yield_frame_shows) {
    jvmti_bodies.GetFrameLocation = locate_among_yield_frames;
}

static jvmtiError name_passengers(Env *env, jint limit, jvmtiStackInfo **stacks, jint *count) {
    TRY(BELOW(all_stacks_name_passenger).GetAllStackTraces(env, limit, stacks, count));
    for (jvmtiStackInfo *entry = *stacks; entry < *stacks + *count; entry++) {
        const Thread *passenger = live_thread(entry->thread)->passenger;
        if (!passenger) continue;
        delete_reference(entry->thread);
        entry->thread = give_reference(passenger->object);
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(all_stacks_name_passenger) {
    jvmti_bodies.GetAllStackTraces = name_passengers;
}

static jvmtiError walk_leaving_passenger(Env *env, jthread reference, jint start, jint limit,
                                         jvmtiFrameInfo *frames, jint *count) {
    const Bodies *below = &BELOW(carrier_shows_passenger);
    const Thread *carrier = live_thread(reference);
    const Thread *passenger = carrier ? carrier->passenger : NULL;
    if (!passenger || passenger->mount != UNMOUNTING)
        return below->GetStackTrace(env, reference, start, limit, frames, count);
    jthread walked = give_reference(passenger->object);
    jvmtiError error = below->GetStackTrace(env, walked, start, limit, frames, count);
    delete_reference(walked);
    return error;
}

INSTALL(carrier_shows_passenger) {
    jvmti_bodies.GetStackTrace = walk_leaving_passenger;
}

static jvmtiError hide_busy_carriers(Env *env, jint limit, jvmtiStackInfo **stacks, jint *count) {
    TRY(BELOW(all_stacks_lose_carrier).GetAllStackTraces(env, limit, stacks, count));
    for (jvmtiStackInfo *entry = *stacks; entry < *stacks + *count; entry++) {
        if (is_in_transition(live_thread(entry->thread)->passenger)) entry->frame_count = 0;
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(all_stacks_lose_carrier) {
    jvmti_bodies.GetAllStackTraces = hide_busy_carriers;
}

static jvmtiError walk_from_bottom(Env *env, jthread reference, jint start, jint limit,
                                   jvmtiFrameInfo *frames, jint *count) {
    TRY(BELOW(stack_from_bottom_crash).GetStackTrace(env, reference, start, limit, frames, count));
    const Thread *thread = live_thread(reference);
    if (start < 0 && is_unmounted(thread) && thread->suspended)
        fault_crash("GetStackTrace counts from the bottom of an unmounted stack");
    return JVMTI_ERROR_NONE;
}

INSTALL(stack_from_bottom_crash) {
    jvmti_bodies.GetStackTrace = walk_from_bottom;
}

static jvmtiError take_one_as_live(Env *env, jint count, const jthread *threads, jint limit,
                                   jvmtiStackInfo **stacks) {
    Thread *thread;
    if (count == 1 && limit >= 0 && threads[0]) TRY(get_live_thread(threads[0], &thread));
    return BELOW(lone_dead_stack_refused)
        .GetThreadListStackTraces(env, count, threads, limit, stacks);
}

INSTALL(lone_dead_stack_refused) {
    jvmti_bodies.GetThreadListStackTraces = take_one_as_live;
}

static jvmtiError overrun_buffer(Env *env, jthread reference, jint start, jint limit,
                                 jvmtiFrameInfo *frames, jint *count) {
    const Bodies *below = &BELOW(stack_window_overruns);
    TRY(below->GetStackTrace(env, reference, start, limit, frames, count));
    const Thread *thread = live_thread(reference);
    if (!is_unmounted(thread)) return JVMTI_ERROR_NONE;
    jint skipped = start < 0 ? context_depth(&thread->context) + start : start;
    jint extra = skipped < YIELD_FRAMES ? skipped : YIELD_FRAMES;
    return below->GetStackTrace(env, reference, skipped - extra, *count + extra, frames, count);
}

INSTALL(stack_window_overruns) {
    jvmti_bodies.GetStackTrace = overrun_buffer;
}

static jvmtiError locate_past_prefix(Env *env, jthread reference, jint depth, jmethodID *method,
                                     jlocation *location) {
    TRY(BELOW(interface_call_misplaced).GetFrameLocation(env, reference, depth, method, location));
    Method *found;
    if (!get_method(*method, &found) && found->code &&
        found->code->bytes[*location] == OP_INVOKEINTERFACE)
        *location += 2;
    return JVMTI_ERROR_NONE;
}

INSTALL(interface_call_misplaced) {
    jvmti_bodies.GetFrameLocation = locate_past_prefix;
}
