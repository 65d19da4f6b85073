// Oracles of events.
#include "hunt/helpers.h"

enum { EVENT_LIMIT = 100, EVENTS_PER_LAP = 4 };

// By target and event: in the lap that runs, and in the last one, where -1 means it was disturbed.
static atomic_int counts[OUTSIDER + 1][EVENT_LIMIT];
static atomic_int last_counts[OUTSIDER + 1][EVENT_LIMIT];
// The number of frames that the target has while a requested FramePop is due; 0 if none is.
static atomic_int pop_heights[OUTSIDER + 1];

// The caller is the picked thread.
void check_place(Round *r) {
    EXPECT(!r->event.thread || JNI(IsSameObject, r->event.thread, r->thread),
           "hunt-event-names-its-place", "the event's thread is not the current one");
    // The specification does not say what location an event has in a native method.
    if (!r->event.method || !pick_frame(r, 0) || r->frame.location < 0) return;
    if (!is_in_work(r) || redefines) return;
    EXPECT(r->frame.method == r->event.method, "hunt-event-names-its-place",
           "the event's method is not that of the top frame");
    EXPECT(r->event.location < 0 || r->frame.location == r->event.location,
           "hunt-event-names-its-place", "the event's location is not that of the top frame");
}

static bool is_set(jvmtiError error) {
    return !error || error == JVMTI_ERROR_DUPLICATE;
}

bool place_breakpoint(Round *r) {
    return is_set(ENV(SetBreakpoint, r->method, 0));
}

bool watch_access(Round *r) {
    return is_set(ENV(SetFieldAccessWatch, r->klass, r->field));
}

bool watch_modification(Round *r) {
    return is_set(ENV(SetFieldModificationWatch, r->klass, r->field));
}

// The events of the picked method count, or else those of the picked lock.
void count_event(Round *r) {
    bool is_at_each =
        r->event.number == JVMTI_EVENT_SINGLE_STEP || r->event.number == JVMTI_EVENT_BREAKPOINT;
    if (r->event.method ? r->event.method == r->method && !(is_at_each && r->event.location)
                        : JNI(IsSameObject, r->event.object, r->object))
        counts[r->index][r->event.number]++;
}

void note_event_counts(Round *r) {
    bool is_whole = r->lap.sum >= 0 && !reshaped[r->index];
    for (int event = 0; event < EVENT_LIMIT; event++) {
        int count = atomic_exchange(&counts[r->index][event], 0);
        last_counts[r->index][event] = is_whole ? count : -1;
    }
}

static int count_in_whole_lap(Round *r, int event) {
    return await_whole_lap(r) ? last_counts[r->index][event] : -1;
}

// Only this actor switches the event in this environment.
void check_events(Round *r, int event, int scope) {
    jthread kept = scope == FOR_THREAD || scope == LEFT_FOR_THREAD ? r->thread : NULL;
    jthread dropped = kept ? NULL : r->thread;
    if (ENV(SetEventNotificationMode, JVMTI_ENABLE, event, kept)) return;
    if (scope >= LEFT_FOR_THREAD && !ENV(SetEventNotificationMode, JVMTI_ENABLE, event, dropped))
        ENV(SetEventNotificationMode, JVMTI_DISABLE, event, dropped);
    int enabled = count_in_whole_lap(r, event);
    if (ENV(SetEventNotificationMode, JVMTI_DISABLE, event, kept)) return;
    EXPECT(enabled < 0 || enabled >= EVENTS_PER_LAP, "event-levels-are-independent",
           "an enabled event is not sent");
    EXPECT(enabled <= EVENTS_PER_LAP, "event-levels-are-independent", "an event is sent twice");
    EXPECT(count_in_whole_lap(r, event) <= 0, "event-needs-callback-and-enabling",
           "a disabled event is sent");
}

// The picked frame is not the top one, which might already be on its way out.
void request_frame_pop(Round *r) {
    jint count = 0;
    if (!r->depth || pop_heights[r->index] || JVMTI(GetFrameCount, r->thread, &count)) return;
    if (ENV(SetEventNotificationMode, JVMTI_ENABLE, JVMTI_EVENT_FRAME_POP, r->thread)) return;
    if (ENV(NotifyFramePop, r->thread, r->depth)) return;
    pop_heights[r->index] = count - r->depth;
    if (below(2)) return;
    EXPECT(ENV(NotifyFramePop, r->thread, r->depth) == JVMTI_ERROR_DUPLICATE, "frame-pop-duplicate",
           "a second request is not refused");
}

void check_frame_pop(Round *r) {
    jint count = 0;
    EXPECT(is_own_event(r), "frame-pop-per-environment", "FramePop reaches another environment");
    int height = atomic_exchange(&pop_heights[r->index], 0);
    EXPECT(height, "frame-pop-comes-once", "a FramePop was not requested");
    EXPECT(JVMTI(GetFrameCount, r->thread, &count) || count == height, "frame-pop-comes-once",
           "FramePop comes for another frame");
}

void check_no_pop_is_due(Round *r) {
    EXPECT(!atomic_exchange(&pop_heights[r->index], 0), "frame-pop-comes-once",
           "a requested FramePop does not come");
}
