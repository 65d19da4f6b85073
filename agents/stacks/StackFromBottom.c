// Calls GetStackTrace with a negative start_depth, which counts from below the oldest frame.
#include "stacks/traces.h"

static Text window_text(jthread thread, const Trace *whole, jint start, jint max) {
    Trace window;
    jvmtiError error = take_trace(thread, start, max, &window);
    return error ? error_name(error)
                 : part_of(whole, whole->count + start, window.frames, window.count);
}

static void probe(JNIEnv *jni UNUSED, const Situation *at) {
    Trace whole;
    if (!take_whole_trace(at, &whole)) return;
    jthread thread = at->thread;
    OBSERVE("past-top", "%s", window_text(thread, &whole, -whole.count - 1, MAX_FRAMES).s);
    // A carrier need not have any frames of its own.
    if (at->kind == KIND_CARRIER) {
        Trace window;
        CHECK("whole", take_trace(thread, -whole.count, MAX_FRAMES, &window), "%s",
              compared_with_whole(&whole, window.frames, window.count).s);
        return;
    }
    OBSERVE("oldest", "%s", window_text(thread, &whole, -1, 3).s);
    // One check for four calls, since each check that crashes costs a launch.
    OBSERVE("windows", "%s, %s, %s, %s", window_text(thread, &whole, -3, 3).s,
            window_text(thread, &whole, -3, 2).s,
            window_text(thread, &whole, -whole.count, MAX_FRAMES).s,
            window_text(thread, &whole, -whole.count, 1).s);
}

ON_LOAD {
    use_situations(probe, NULL);
}
