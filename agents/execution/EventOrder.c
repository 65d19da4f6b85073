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

NATIVE(void, EventOrder_reset) {
    after_traced_event = NULL;
    if (breakpoint.method) REQUIRE(JVMTI(ClearBreakpoint, breakpoint.method, breakpoint.location));
    breakpoint.method = NULL;
}

ON_LOAD {
    trace_all_events();
}
