// Requests for FramePop events, and the event. A request belongs to one environment and one frame,
// and goes with the frame whether or not the event is sent.
#include "jvmti/events.h"
#include "jvmti/frame_access.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

enum { DUPLICATE_SINCE_VERSION = 25 };

jvmtiError jvmti_NotifyFramePop(Env *env, jthread reference, jint depth) {
    Thread *thread;
    Frame *frame;
    TRY(get_still_thread(reference, &thread));
    TRY(get_frame_for(FRAME_WATCH, thread, depth, &frame));
    Vector *requests = &env_thread(env, thread)->frame_pops;
    if (vector_contains(requests, frame))
        return settings.spec_version >= DUPLICATE_SINCE_VERSION ? JVMTI_ERROR_DUPLICATE
                                                                : JVMTI_ERROR_NONE;
    vector_push(requests, frame);
    frame->wants_pop_event = true;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_ClearAllFramePops(Env *env, jthread reference) {
    Thread *thread;
    TRY(get_still_thread(reference, &thread));
    vector_clear(&env_thread(env, thread)->frame_pops);
    return JVMTI_ERROR_NONE;
}

// Removes the environment's request for the thread's top frame, and says whether there was one.
static bool take_request(const Env *env, Thread *self) {
    EnvThread *kept = env_thread_find(env, self);
    return kept && vector_remove(&kept->frame_pops, self->context.top);
}

static void send_frame_pop(Context *context, bool by_exception) {
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_FRAME_POP, self) {
        if (!take_request(env, self)) continue;
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_FRAME_POP);
        DELIVER(&to, env, FramePop, to.jni, to.thread, method, by_exception);
    }
}

static void drop_requests(Context *context) {
    FOR_EACH(Env, env, &environments)
    take_request(env, thread_of_context(context));
}

static void listen_to_frames(void) {
    vm_events.frame_pop = event_wanted(JVMTI_EVENT_FRAME_POP) ? send_frame_pop : NULL;
    vm_events.frame_dropped = drop_requests;
}

const Group frame_pop_group = {.listen = listen_to_frames};
