// Stops a thread in a callback that then asks JNI for exceptions. A VM may deliver the asynchronous
// one at that call, and the callback then returns with it pending.
#include <stdatomic.h>
#include <string.h>

#include "support/gate.h"

static jobject error_to_send;
static atomic_bool is_event_over, is_delivered_in_callback, stop_accepted;

static void stop_and_go_on(JNIEnv *jni, jthread thread, jvmtiEvent event) {
    REQUIRE(disable_event(event, thread));
    stop_again(jni, thread);
    is_delivered_in_callback = JNI(ExceptionCheck);
    is_event_over = true;
}

static void JNICALL on_exception(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                 jmethodID method UNUSED, jlocation location UNUSED,
                                 jobject exception UNUSED, jmethodID catcher UNUSED,
                                 jlocation catch_location UNUSED) {
    stop_and_go_on(jni, thread, JVMTI_EVENT_EXCEPTION);
}

static void JNICALL on_contention(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                                  jobject lock UNUSED) {
    stop_and_go_on(jni, thread, JVMTI_EVENT_MONITOR_CONTENDED_ENTER);
}

static void act(JNIEnv *jni UNUSED, const Stop *stop) {
    stop_accepted = CHECK_ERROR("StopThread",
                                may_decline(stop, JVMTI(StopThread, stop->thread, error_to_send)));
}

static bool admits_story(const char *story) {
    bool is_of_monitor = strcmp(story, "exception") != 0;
    return HOLDS("", .can_generate_monitor_events = is_of_monitor,
                 .can_generate_exception_events = !is_of_monitor);
}

NATIVE(void, StopsInCallbacks_prepare) {
    is_event_over = false;
}

NATIVE(jboolean, StopsInCallbacks_isEventOver) {
    return is_event_over;
}

NATIVE(void, StopsInCallbacks_stopAt, jboolean is_of_monitor, jobject error) {
    jthread self = NULL;
    jvmtiEvent event = is_of_monitor ? JVMTI_EVENT_MONITOR_CONTENDED_ENTER : JVMTI_EVENT_EXCEPTION;
    error_to_send = JNI(NewGlobalRef, error);
    stop_accepted = false;
    if (REQUIRE(JVMTI(GetCurrentThread, &self))) REQUIRE(enable_event(event, self));
}

NATIVE(jboolean, StopsInCallbacks_isDeliveredInCallback) {
    return is_delivered_in_callback;
}

NATIVE(jboolean, StopsInCallbacks_isStopAccepted) {
    return stop_accepted;
}

NATIVE(void, StopsInCallbacks_finish) {
    JNI(DeleteGlobalRef, error_to_send);
    error_to_send = NULL;
}

ON_LOAD {
    if (!NEED(.can_signal_thread = 1)) return;
    WANT(.can_generate_exception_events = 1, .can_generate_monitor_events = 1);
    use_stops_without_breakpoints(act);
    admit_stories(admits_story);
    ON_EVENT(Exception, on_exception);
    ON_EVENT(MonitorContendedEnter, on_contention);
}
