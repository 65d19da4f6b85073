// A trial is one occasion with one kind of work in its callback. Its check gives the result of the
// interrupted operation, and the checks below that one give what the work found.
#include <stdio.h>

#include "callbacks/errands.h"

typedef struct {
    const char *name;
    void (*in_callback)(const Event *event);
    bool needs_later_events; // so it does not apply to the last event of a thread
    bool is_traced;          // all events of execution are on, from the start of the operation
} Work;

static const Work *work;
static int arrivals;

static const jvmtiEvent no_events[] = {0};
static const jvmtiEvent traced_events[] = {JVMTI_EVENT_METHOD_ENTRY, JVMTI_EVENT_METHOD_EXIT,
                                           JVMTI_EVENT_EXCEPTION,    JVMTI_EVENT_EXCEPTION_CATCH,
                                           JVMTI_EVENT_SINGLE_STEP,  0};

// The events of the operation itself: in the last traced trial, and in the one that did no work.
typedef struct {
    int count;
    char entries[128][96];
} History;
static History history, quiet_history;
static bool has_quiet_history;
static EventLog later_entries;

static const char *locality(JNIEnv *jni, const Event *event) {
    bool has_object = event->kind == JVMTI_EVENT_METHOD_EXIT
                          ? !event->flag && result_type(event->method) == 'L'
                          : event->type == 'L';
    jobject references[] = {event->thread, event->object, event->klass, event->domain,
                            has_object ? event->value.l : NULL};
    for (int i = 0; i < COUNT_OF(references); i++)
        if (references[i] && JNI(GetObjectRefType, references[i]) != JNILocalRefType)
            return "other";
    return "local";
}

static Text context_text(const Event *event) {
    JNIEnv *jni = event->jni, *own = NULL;
    CALL(java_vm, GetEnv, (void **)&own, JNI_VERSION_1_8);
    jthread self = NULL;
    jint state = 0;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self)) || !REQUIRE(JVMTI(GetThreadState, self, &state)))
        return text("unknown");
    bool is_named = !event->thread || JNI(IsSameObject, self, event->thread);
    return text("%s environment, %s JNIEnv, on %s%s, %s, %s references",
                event->env == jvmti ? "own" : "another", jni == own ? "own" : "another",
                thread_name(jni, self).s, is_named ? "" : " but naming another thread",
                state & JVMTI_THREAD_STATE_SUSPENDED ? "suspended" : "not suspended",
                locality(jni, event));
}

static const char stored_before, stored_within;

static const char *storage_of(jthread thread) {
    void *data = NULL;
    if (JVMTI(GetThreadLocalStorage, thread, &data)) return "an error";
    return data == &stored_before   ? "the earlier pointer"
           : data == &stored_within ? "the new pointer"
           : data                   ? "another pointer"
                                    : "NULL";
}

static Text use_storage(jthread thread) {
    const char *before = storage_of(NULL);
    jvmtiError error = JVMTI(SetThreadLocalStorage, thread, &stored_within);
    if (error) return error_name(error);
    return text("%s, then %s and %s", before, storage_of(NULL), storage_of(thread));
}

static void look(const Event *event) {
    found("arguments", event_text(event));
    found("context", context_text(event));
    found("storage", use_storage(event->thread));
    if (event->kind == JVMTI_EVENT_METHOD_EXIT && event->flag)
        found("return-value", text("0x%llx", (long long)event->value.j));
}

static void call(const Event *event) {
    call_java(event->jni);
}

static void allocate(const Event *event) {
    allocate_objects(event->jni, true);
}

static void load(const Event *event) {
    load_class(event->jni);
}

static void throw(const Event *event) {
    throw_and_clear(event->jni);
}

// Switching its own event off and on must not repeat it.
static void switch_within(const Event *event) {
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    switch_occasion(JVMTI_DISABLE, self);
    switch_occasion(JVMTI_ENABLE, self);
    if (can_send(JVMTI_EVENT_METHOD_ENTRY) && event->kind != JVMTI_EVENT_METHOD_ENTRY)
        REQUIRE(enable_event(JVMTI_EVENT_METHOD_ENTRY, self));
}

static void nest(const Event *event) {
    jvmtiEvent already_on[COUNT_OF(traced_events) + 1] = {event->kind};
    if (work->is_traced) memcpy(already_on + 1, traced_events, sizeof traced_events);
    raise_nested_events(event->jni, already_on);
}

static void do_nothing(const Event *event UNUSED) {
}

static const Work works[] = {
    {"look", look, false, false},         {"call", call, false, false},
    {"allocate", allocate, false, false}, {"load", load, false, false},
    {"throw", throw, false, false},       {"switch", switch_within, true, false},
    {"nest", nest, true, false},          {"traced", do_nothing, true, true},
    {"traced-nest", nest, true, true},
};

static void add_to_history(const Event *event) {
    if (!work->is_traced || !has_event(traced_events, event->kind) ||
        !is_operation(event->method) || history.count == COUNT_OF(history.entries))
        return;
    char *entry = history.entries[history.count++];
    size_t size = sizeof history.entries[0];
    (void)snprintf(entry, size, "%.*s", (int)size - 1, event_text(event).s);
}

static void on_occasion(const Event *event) {
    add_to_history(event);
    if (arrivals++ > 0) return;
    Text before = event_text(event);
    work->in_callback(event);
    Text after = event_text(event);
    if (strcmp(before.s, after.s) != 0)
        log_add(&later_entries, "(\"%s\" became \"%s\")", before.s, after.s);
}

static void on_other(const Event *event) {
    log_if_nested(event);
    if (is_in_occasion() || !work) return;
    add_to_history(event);
    if (work->in_callback == switch_within && event->kind == JVMTI_EVENT_METHOD_ENTRY &&
        strcmp(qualified_method_name(event->jni, event->method).s, "gate/Operations.show") == 0)
        log_add(&later_entries, "then entry show");
}

static bool is_start(jvmtiEvent kind) {
    return kind == JVMTI_EVENT_THREAD_START || kind == JVMTI_EVENT_VIRTUAL_THREAD_START;
}

static void begin(void) {
    arrivals = finding_count = history.count = 0;
    log_take(&later_entries);
    if (is_start(occasion_event)) switch_occasion(JVMTI_ENABLE, NULL);
}

NATIVE(void, CallbackWork_listen, jthread target) {
    REQUIRE(JVMTI(SetThreadLocalStorage, target, &stored_before));
    if (!is_start(occasion_event)) switch_occasion(JVMTI_ENABLE, target);
    if (work->is_traced) switch_events(traced_events, no_events, JVMTI_ENABLE, target);
}

NATIVE(jstring, CallbackWork_chooseWork, jint index) {
    work = index < COUNT_OF(works) && find_errands(jni) ? &works[index] : NULL;
    if (!work) return NULL;
    bool is_end = is_end_of_thread(occasion_event);
    // The traced events are switched on after the start, so those trials would repeat "nest".
    if ((is_end && work->needs_later_events) || (is_start(occasion_event) && work->is_traced))
        return JNI(NewStringUTF, "");
    if (work->in_callback == nest) hold_nestings(work->name);
    if (work->in_callback == switch_within) holds_event(work->name, JVMTI_EVENT_METHOD_ENTRY);
    if (work->in_callback == do_nothing) {
        has_quiet_history = false;
        if (holds_event("traced/history", JVMTI_EVENT_METHOD_ENTRY))
            holds_event("traced/history", JVMTI_EVENT_METHOD_EXIT);
    }
    return JNI(NewStringUTF, work->name);
}

static Text compare_histories(void) {
    for (int i = 0; i < history.count || i < quiet_history.count; i++) {
        const char *seen = i < history.count ? history.entries[i] : "nothing";
        const char *usual = i < quiet_history.count ? quiet_history.entries[i] : "nothing";
        if (strcmp(seen, usual) != 0) return text("\"%s\" in place of \"%s\"", seen, usual);
    }
    return text("as without the work");
}

// Without this, two histories that lack the same events would pass for right.
static Text balance_of_history(void) {
    int entries = 0, exits = 0;
    for (int i = 0; i < history.count; i++) {
        entries += strncmp(history.entries[i], "entry ", strlen("entry ")) == 0;
        exits += strncmp(history.entries[i], "exit ", strlen("exit ")) == 0;
    }
    return entries > 0 && entries == exits ? text("an exit for each entry")
                                           : text("%d entries, %d exits", entries, exits);
}

static void print_findings(const char *below) {
    for (int i = 0; i < finding_count; i++)
        OBSERVE(ID("%s%s", below, findings[i].name), "%s", findings[i].value.s);
    finding_count = 0;
}

NATIVE(void, CallbackWork_report, jboolean has_run) {
    if (!has_run) return;
    Text count = text("%d in all", arrivals);
    if (log_count(&later_entries)) text_add(&count, ", ", "%s", log_take(&later_entries).s);
    OBSERVE(ID("%s/events", work->name), "%s", count.s);
    if (!arrivals) {
        blocked(work->name, "the event did not come");
        return;
    }
    print_findings(ID("%s/", work->name));
    if (work->in_callback == do_nothing) {
        OBSERVE("traced/history", "%s", balance_of_history().s);
        quiet_history = history;
        has_quiet_history = true;
    } else if (work->is_traced && has_quiet_history) {
        OBSERVE(ID("%s/history", work->name), "%s", compare_histories().s);
    } else if (work->is_traced) {
        blocked(ID("%s/history", work->name), "the trial without work did not run");
    }
}

// VMInit and VMDeath come once, so one callback does all the work.
static void do_all_work(JNIEnv *jni, const char *event) {
    if (scope("%s", event) && find_errands(jni)) {
        hold_nestings("nest");
        if (check_begin("all-work")) {
            finding_count = 0;
            call_java(jni);
            allocate_objects(jni, false); // LastCollection collects in VMDeath, which may hang.
            load_class(jni);
            throw_and_clear(jni);
            check_result("returned");
            print_findings("all-work/");
        }
        if (check_begin("nest")) {
            raise_nested_events(jni, no_events);
            check_result("returned");
            print_findings("nest/");
        }
    }
    scope("%s", "");
}

static void JNICALL on_vm_init(jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread UNUSED) {
    do_all_work(jni, "VMInit");
}

static void JNICALL on_vm_death(jvmtiEnv *env UNUSED, JNIEnv *jni) {
    do_all_work(jni, "VMDeath");
    if (errands) JNI(DeleteGlobalRef, errands);
    transcript_end();
}

ON_LOAD {
    use_occasions(&(OccasionHandlers){begin, NULL, on_occasion, on_other});
    if (need_onload_phase("VMInit") && ON_EVENT(VMInit, on_vm_init))
        REQUIRE(enable_event(JVMTI_EVENT_VM_INIT, NULL));
    if (ON_EVENT(VMDeath, on_vm_death) && REQUIRE(enable_event(JVMTI_EVENT_VM_DEATH, NULL)))
        defer_transcript_end();
}
