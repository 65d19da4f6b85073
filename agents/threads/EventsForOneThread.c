// MethodEntry stands for any event: a result names the threads that sent it for `marker`.
#include <stdatomic.h>

#include "support/gate.h"

static _Atomic(jmethodID) marker;
static EventLog entries;

static void JNICALL on_entry(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jmethodID method) {
    if (method == marker) log_add(&entries, "%s", thread_name(jni, thread).s);
}

static void probe(JNIEnv *jni, const Situation *at) {
    log_take(&entries);
    CHECK_ERROR("enable", enable_event(JVMTI_EVENT_METHOD_ENTRY, at->subject));
    if (at->self) return;
    JNI(CallStaticVoidMethod, JNI(FindClass, "EventsForOneThread"), marker);
    no_exception(jni);
}

static void afterwards(JNIEnv *jni UNUSED, const Situation *at) {
    if (earlier_checks_ran("senders")) OBSERVE("senders", "%s", log_take(&entries).s);
    if (at->kind == KIND_CARRIER) REQUIRE(disable_event(JVMTI_EVENT_METHOD_ENTRY, at->subject));
}

NATIVE(jboolean, EventsForOneThread_findMarker) {
    marker = find_method(klass, "marker");
    return marker != NULL;
}

NATIVE(void, EventsForOneThread_setMode, jboolean enable, jthread thread) {
    REQUIRE((enable ? enable_event : disable_event)(JVMTI_EVENT_METHOD_ENTRY, thread));
}

NATIVE(void, EventsForOneThread_report, jstring id) {
    Text seen = log_take(&entries);
    OBSERVE(string_text(jni, id).s, "%s", seen.s);
}

ON_LOAD {
    if (!NEED(.can_generate_method_entry_events = 1)) return;
    ON_EVENT(MethodEntry, on_entry);
    use_situations(probe, afterwards);
}
