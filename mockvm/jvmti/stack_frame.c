// The Stack Frame group, without the requests for FramePop events. A carrier and its passenger
// have a context each, so neither shows the other's frames.
#include "jvmti/frame_access.h"
#include "jvmti/functions.h"

static jvmtiFrameInfo frame_info(const Frame *frame) {
    return (jvmtiFrameInfo){method_id(frame->method),
                            frame->method->code ? (jlocation)frame->pc : -1};
}

static jint copy_frames(const Frame *frame, jint max_count, jvmtiFrameInfo *buffer) {
    jint count = 0;
    for (; frame && count < max_count; frame = frame->caller)
        buffer[count++] = frame_info(frame);
    return count;
}

jvmtiError jvmti_GetStackTrace(Env *env UNUSED, jthread reference, jint start_depth,
                               jint max_frame_count, jvmtiFrameInfo *frame_buffer,
                               jint *count_ptr) {
    Thread *thread;
    TRY(get_live_thread(reference, &thread));
    int depth = context_depth(&thread->context);
    if (max_frame_count < 0 || start_depth < -depth || (start_depth > 0 && start_depth >= depth))
        return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    int first = start_depth < 0 ? depth + start_depth : start_depth;
    *count_ptr = copy_frames(context_frame(&thread->context, first), max_frame_count, frame_buffer);
    return JVMTI_ERROR_NONE;
}

// One block: the entries, then the frames of each in turn.
static jvmtiError give_stacks(Env *env, const Vector *threads, jint max_frame_count,
                              jvmtiStackInfo **result) {
    if (max_frame_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    size_t size = threads->count * sizeof(jvmtiStackInfo);
    FOR_EACH(Thread, thread, threads) {
        int depth = context_depth(&thread->context);
        size +=
            (size_t)(depth < max_frame_count ? depth : max_frame_count) * sizeof(jvmtiFrameInfo);
    }
    TRY(give_memory(size, result));
    if (threads->count == 0) return JVMTI_ERROR_NONE;
    jvmtiStackInfo *entry = *result;
    jvmtiFrameInfo *frames = (jvmtiFrameInfo *)(entry + threads->count);
    FOR_EACH(Thread, thread, threads) {
        entry->thread = give_reference(thread->object);
        TRY(jvmti_bodies.GetThreadState(env, entry->thread, &entry->state));
        entry->frame_buffer = frames;
        entry->frame_count = copy_frames(thread->context.top, max_frame_count, frames);
        frames += entry++->frame_count;
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAllStackTraces(Env *env, jint max_frame_count, jvmtiStackInfo **stack_info_ptr,
                                   jint *thread_count_ptr) {
    Vector threads = {0};
    FOR_EACH_THREAD(thread, &platform_threads)
    if (thread->object) vector_push(&threads, thread);
    jvmtiError error = give_stacks(env, &threads, max_frame_count, stack_info_ptr);
    if (!error) *thread_count_ptr = (jint)threads.count;
    vector_clear(&threads);
    return error;
}

static jvmtiError get_threads(jint count, const jthread *references, Vector *threads) {
    if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    for (jint i = 0; i < count; i++) {
        Thread *thread;
        TRY(get_thread(references[i], &thread));
        vector_push(threads, thread);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetThreadListStackTraces(Env *env, jint thread_count, const jthread *thread_list,
                                          jint max_frame_count, jvmtiStackInfo **stack_info_ptr) {
    Vector threads = {0};
    jvmtiError error = get_threads(thread_count, thread_list, &threads);
    if (!error) error = give_stacks(env, &threads, max_frame_count, stack_info_ptr);
    vector_clear(&threads);
    return error;
}

jvmtiError jvmti_GetFrameCount(Env *env UNUSED, jthread reference, jint *count_ptr) {
    Thread *thread;
    TRY(get_live_thread(reference, &thread));
    *count_ptr = context_depth(&thread->context);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_PopFrame(Env *env UNUSED, jthread reference) {
    Thread *thread;
    Frame *frame;
    if (!reference) return JVMTI_ERROR_INVALID_THREAD;
    TRY(get_still_thread(reference, &thread));
    if (context_depth(&thread->context) == 1 && settings.choices.only_frame_opaque)
        return JVMTI_ERROR_OPAQUE_FRAME;
    TRY(get_java_frame(thread, 1, &frame));
    TRY(get_frame_to_leave(thread, settings.choices.virtual_pop_frame, &frame));
    if (!frame_can_be_retried(frame)) return JVMTI_ERROR_OPAQUE_FRAME;
    context_request_pop(&thread->context);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetFrameLocation(Env *env UNUSED, jthread reference, jint depth,
                                  jmethodID *method_ptr, jlocation *location_ptr) {
    Thread *thread;
    Frame *frame;
    TRY(get_live_thread(reference, &thread));
    TRY(get_frame(thread, depth, &frame));
    jvmtiFrameInfo info = frame_info(frame);
    *method_ptr = info.method;
    *location_ptr = info.location;
    return JVMTI_ERROR_NONE;
}
