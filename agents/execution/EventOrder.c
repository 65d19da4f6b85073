// Acts inside a callback, so as to bring about another event at the same location.
#include "execution/all_events.h"

static jvmtiEvent event_to_enable;
static jvmtiFrameInfo breakpoint;

static void enable_now(jvmtiEvent event UNUSED, jmethodID method UNUSED,
                       jlocation location UNUSED) {
    after_traced_event = NULL;
    jthread self = NULL;
    if (REQUIRE(JVMTI(GetCurrentThread, &self))) REQUIRE(enable_event(event_to_enable, self));
}

NATIVE(void, EventOrder_enableAtNextEvent, jint event) {
    event_to_enable = (jvmtiEvent)event;
    after_traced_event = enable_now;
}

static void break_now(jvmtiEvent event UNUSED, jmethodID method, jlocation location) {
    after_traced_event = NULL;
    if (REQUIRE(JVMTI(SetBreakpoint, method, location)))
        breakpoint = (jvmtiFrameInfo){method, location};
}

NATIVE(void, EventOrder_breakAtNextEvent) {
    after_traced_event = break_now;
}

static void JNICALL on_frame_pop(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread,
                                 jmethodID method, jboolean by_exception) {
    log_add(&trace_log, "pop %s%s", place_name(method, top_frame().location).s,
            by_exception ? " by exception" : "");
    REQUIRE(disable_event(JVMTI_EVENT_FRAME_POP, thread));
}

static void pop_now(jvmtiEvent event, jmethodID method, jlocation location) {
    if (event != JVMTI_EVENT_BREAKPOINT) return;
    event_to_enable = JVMTI_EVENT_FRAME_POP;
    enable_now(event, method, location);
    REQUIRE(need_frame("", JVMTI(NotifyFramePop, NULL, 0)));
}

NATIVE(jboolean, EventOrder_popAtNextBreakpoint, jstring id) {
    if (!HOLDS(string_text(jni, id).s, .can_generate_frame_pop_events = 1)) return false;
    after_traced_event = pop_now;
    return true;
}

NATIVE(void, EventOrder_reset) {
    after_traced_event = NULL;
    if (breakpoint.method) REQUIRE(JVMTI(ClearBreakpoint, breakpoint.method, breakpoint.location));
    breakpoint.method = NULL;
}

ON_LOAD {
    trace_all_events();
    WANT(.can_generate_frame_pop_events = 1);
    ON_EVENT(FramePop, on_frame_pop);
}
