// Enabling is always for all four events if the environment may, so a story shows a wrong kind too.
#include <stdatomic.h>
#include <string.h>

#include "support/gate.h"

#define SUBJECT "subject"

typedef struct {
    const char *start_name, *end_name;
    jvmtiEvent start, end;
} EventPair;

static const EventPair PLATFORM = {"ThreadStart", "ThreadEnd", JVMTI_EVENT_THREAD_START,
                                   JVMTI_EVENT_THREAD_END};
static const EventPair VIRTUAL = {"VirtualThreadStart", "VirtualThreadEnd",
                                  JVMTI_EVENT_VIRTUAL_THREAD_START, JVMTI_EVENT_VIRTUAL_THREAD_END};

static const EventPair *chosen = &PLATFORM;
static bool has_capability;
static bool end_is_due;
static EventLog story;
static atomic_bool ended;
static atomic_bool entry_is_last;
static atomic_int members[2];

// What each of the two callbacks found, by whether it is the end event.
static struct {
    EventLog thread;
    EventLog phase;
} found[2];

static void inspect(JNIEnv *jni, jthread thread, bool end) {
    jthread current = NULL;
    jint state = 0;
    jvmtiPhase phase = JVMTI_PHASE_DEAD;
    JVMTI(GetCurrentThread, &current);
    JVMTI(GetThreadState, thread, &state);
    JVMTI(GetPhase, &phase);
    log_add(&found[end].thread, "%s%s", JNI(IsSameObject, current, thread) ? "own" : "other",
            end || state & JVMTI_THREAD_STATE_ALIVE ? "" : ", not alive");
    log_add(&found[end].phase, "%s", phase == JVMTI_PHASE_LIVE ? "live" : "not live");
}

static void record(JNIEnv *jni, jthread thread, const char *event, bool end) {
    Text name = thread_name(jni, thread);
    if (strcmp(name.s, "member") == 0) members[end]++;
    if (strncmp(name.s, SUBJECT, strlen(SUBJECT)) != 0) return;
    inspect(jni, thread, end);
    entry_is_last = false;
    log_add(&story, "%s%s", event, name.s + strlen(SUBJECT));
    if (end) ended = true;
}

static void JNICALL on_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    record(jni, thread, PLATFORM.start_name, false);
}

static void JNICALL on_end(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    record(jni, thread, PLATFORM.end_name, true);
}

static void JNICALL on_virtual_start(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    record(jni, thread, VIRTUAL.start_name, false);
}

static void JNICALL on_virtual_end(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread) {
    record(jni, thread, VIRTUAL.end_name, true);
}

// A run of entries is noted once.
static void JNICALL on_entry(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread,
                             jmethodID method UNUSED) {
    if (entry_is_last || strcmp(thread_name(jni, thread).s, SUBJECT) != 0) return;
    entry_is_last = true;
    log_add(&story, "entries");
}

static void set_callbacks(bool present) {
    ON_EVENT(ThreadStart, present ? on_start : NULL);
    ON_EVENT(ThreadEnd, present ? on_end : NULL);
    ON_EVENT(VirtualThreadStart, present ? on_virtual_start : NULL);
    ON_EVENT(VirtualThreadEnd, present ? on_virtual_end : NULL);
}

static jvmtiError set_mode(bool enable, jvmtiEvent event, jthread thread) {
    return (enable ? enable_event : disable_event)(event, thread);
}

NATIVE(void, ThreadEvents_checkRefusals) {
    if (!need_version(21)) return;
    CHECK_ERROR("SetEventNotificationMode/start", enable_event(VIRTUAL.start, NULL));
    CHECK_ERROR("SetEventNotificationMode/end", enable_event(VIRTUAL.end, NULL));
    disable_event(VIRTUAL.start, NULL);
    disable_event(VIRTUAL.end, NULL);
}

NATIVE(void, ThreadEvents_addCapability) {
    jvmtiCapabilities potential = {0};
    if (!need_version(21) || !REQUIRE(JVMTI(GetPotentialCapabilities, &potential))) return;
    jvmtiError error = JVMTI(AddCapabilities, CAPABILITIES(.can_support_virtual_threads = 1));
    has_capability = error == JVMTI_ERROR_NONE;
    OBSERVE("AddCapabilities", "%s %s",
            potential.can_support_virtual_threads ? "offered" : "absent", error_name(error).s);
}

NATIVE(jboolean, ThreadEvents_choose, jboolean virtual) {
    chosen = virtual ? &VIRTUAL : &PLATFORM;
    ended = false;
    members[0] = members[1] = 0;
    log_take(&story);
    for (int end = 0; end < COUNT_OF(found); end++) {
        log_take(&found[end].thread);
        log_take(&found[end].phase);
    }
    if (!virtual) return true;
    // The scope that adds it may have been skipped.
    has_capability = NEED(.can_support_virtual_threads = 1);
    return has_capability;
}

NATIVE(void, ThreadEvents_setMode, jboolean enable) {
    REQUIRE(set_mode(enable, PLATFORM.start, NULL));
    REQUIRE(set_mode(enable, PLATFORM.end, NULL));
    if (has_capability) {
        REQUIRE(set_mode(enable, VIRTUAL.start, NULL));
        REQUIRE(set_mode(enable, VIRTUAL.end, NULL));
    }
    end_is_due = enable;
}

NATIVE(void, ThreadEvents_setEndMode, jboolean enable, jthread thread) {
    REQUIRE(set_mode(enable, chosen->end, thread));
}

NATIVE(void, ThreadEvents_setCallbacks, jboolean present) {
    set_callbacks(present);
    end_is_due = false;
}

NATIVE(jboolean, ThreadEvents_watchEntries, jboolean enable) {
    return HOLDS("", .can_generate_method_entry_events = 1) &&
           REQUIRE(set_mode(enable, JVMTI_EVENT_METHOD_ENTRY, NULL));
}

NATIVE(void, ThreadEvents_note, jstring entry) {
    log_add(&story, "%s", string_text(jni, entry).s);
}

NATIVE(void, ThreadEvents_awaitStory, jint entries) {
    log_await(&story, entries);
}

// The end event may come after the thread shows as terminated.
static Text finished_story(void) {
    if (end_is_due) WAIT_UNTIL(ended);
    let_others_run();
    return log_take(&story);
}

// The story without the entries that have the word, so that each event has a check of its own.
static Text without(Text told, const char *word) {
    Text rest = {""};
    for (const char *entry = told.s; *entry; entry += strspn(entry, ", ")) {
        int length = (int)strcspn(entry, ",");
        Text one = text("%.*s", length, entry);
        if (!strstr(one.s, word)) text_add(&rest, ", ", "%s", one.s);
        entry += length;
    }
    return rest.s[0] ? rest : text("none");
}

NATIVE(void, ThreadEvents_report) {
    Text told = finished_story();
    OBSERVE(chosen->start_name, "%s", without(told, "End").s);
    OBSERVE(chosen->end_name, "%s", without(told, "Start").s);
}

NATIVE(void, ThreadEvents_reportCallbacks) {
    for (int end = 0; end < COUNT_OF(found); end++) {
        const char *event = end ? chosen->end_name : chosen->start_name;
        OBSERVE(ID("%s/thread", event), "%s", log_take(&found[end].thread).s);
        OBSERVE(ID("%s/phase", event), "%s", log_take(&found[end].phase).s);
    }
}

NATIVE(void, ThreadEvents_reportCrowd, jint size) {
    WAIT_UNTIL(members[1] >= size);
    let_others_run();
    OBSERVE(chosen->start_name, "%d", members[0]);
    OBSERVE(chosen->end_name, "%d", members[1]);
}

NATIVE(void, ThreadEvents_checkArguments, jthread live, jthread terminated, jthread unstarted) {
#define ENABLE(id, event, thread) \
    CHECK_ERROR("SetEventNotificationMode/" id, enable_event(event, thread))
    ENABLE("start-for-one", chosen->start, live);
    ENABLE("end-for-one", chosen->end, live);
    ENABLE("terminated", chosen->end, terminated);
    ENABLE("new", chosen->end, unstarted);
    ENABLE("not-a-thread", chosen->end, klass);
    ENABLE("start-for-all", chosen->start, NULL);
    disable_event(chosen->start, NULL);
}

ON_LOAD {
    WANT(.can_generate_method_entry_events = 1);
    ON_EVENT(MethodEntry, on_entry);
    set_callbacks(true);
}
