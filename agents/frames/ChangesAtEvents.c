// Changes the top frame at each kind of event that a debugger stops at, other than a breakpoint.
#include <stdatomic.h>

#include "frames/values.h"

enum { NEW_VALUE = 77, NO_EVENT = 0 };

static const struct {
    const char *name;
    jvmtiEvent event;
    jvmtiCapabilities needs;
} events[] = {
    {"entry", JVMTI_EVENT_METHOD_ENTRY, {.can_generate_method_entry_events = 1}},
    {"step", JVMTI_EVENT_SINGLE_STEP, {.can_generate_single_step_events = 1}},
    {"field-access", JVMTI_EVENT_FIELD_ACCESS, {.can_generate_field_access_events = 1}},
    {"field-modification",
     JVMTI_EVENT_FIELD_MODIFICATION,
     {.can_generate_field_modification_events = 1}},
    {"exception", JVMTI_EVENT_EXCEPTION, {.can_generate_exception_events = 1}},
    {"catch", JVMTI_EVENT_EXCEPTION_CATCH, {.can_generate_exception_events = 1}},
    {"exit", JVMTI_EVENT_METHOD_EXIT, {.can_generate_method_exit_events = 1}},
};

static jmethodID subject;
static jobject error_to_send;
static atomic_int awaited;
static atomic_int entries;
static atomic_bool stop_sent, stop_accepted;
static atomic_bool is_on_virtual; // whether the story runs on a virtual thread

static void reach(JNIEnv *jni, jthread thread, jmethodID method, jvmtiEvent event) {
    if (method != subject) return;
    entries += event == JVMTI_EVENT_METHOD_ENTRY;
    if (awaited != (int)event) return;
    awaited = NO_EVENT;
    if (event != JVMTI_EVENT_METHOD_ENTRY) disable_event(event, thread);
    stop_again(jni, thread);
}

#define EVENT_PARAMETERS jvmtiEnv *env UNUSED, JNIEnv *jni, jthread thread, jmethodID method
#define FIELD_PARAMETERS \
    jlocation location UNUSED, jclass holder UNUSED, jobject object UNUSED, jfieldID field UNUSED

static void JNICALL on_method_entry(EVENT_PARAMETERS) {
    reach(jni, thread, method, JVMTI_EVENT_METHOD_ENTRY);
}

static void JNICALL on_step(EVENT_PARAMETERS, jlocation location) {
    if (location > 0) reach(jni, thread, method, JVMTI_EVENT_SINGLE_STEP);
}

static void JNICALL on_access(EVENT_PARAMETERS, FIELD_PARAMETERS) {
    reach(jni, thread, method, JVMTI_EVENT_FIELD_ACCESS);
}

static void JNICALL on_modification(EVENT_PARAMETERS, FIELD_PARAMETERS, char type UNUSED,
                                    jvalue value UNUSED) {
    reach(jni, thread, method, JVMTI_EVENT_FIELD_MODIFICATION);
}

static void JNICALL on_exception(EVENT_PARAMETERS, jlocation location UNUSED,
                                 jobject exception UNUSED, jmethodID catcher UNUSED,
                                 jlocation catch_location UNUSED) {
    reach(jni, thread, method, JVMTI_EVENT_EXCEPTION);
}

static void JNICALL on_catch(EVENT_PARAMETERS, jlocation location UNUSED,
                             jobject exception UNUSED) {
    reach(jni, thread, method, JVMTI_EVENT_EXCEPTION_CATCH);
}

static void JNICALL on_method_exit(EVENT_PARAMETERS, jboolean by_exception UNUSED,
                                   jvalue result UNUSED) {
    reach(jni, thread, method, JVMTI_EVENT_METHOD_EXIT);
}

static jvmtiError change(const Stop *stop) {
    if (strstr(stop->story, "PopFrame")) return JVMTI(PopFrame, stop->thread);
    if (strstr(stop->story, "Return")) return JVMTI(ForceEarlyReturnInt, stop->thread, NEW_VALUE);
    if (strstr(stop->story, "SetLocal")) return JVMTI(SetLocalInt, stop->thread, 0, 0, NEW_VALUE);
    jvmtiError error = JVMTI(StopThread, stop->thread, error_to_send);
    stop_sent = true;
    stop_accepted = error == JVMTI_ERROR_NONE;
    return error;
}

// Whether the VM can make the change that `name` mentions. If not, `id` is unsupported.
static bool can_change(const char *id, const char *name) {
    return HOLDS(id, .can_pop_frame = strstr(name, "PopFrame") != NULL,
                 .can_force_early_return = strstr(name, "Return") != NULL,
                 .can_access_local_variables = strstr(name, "SetLocal") != NULL,
                 .can_signal_thread = strstr(name, "StopThread") != NULL);
}

// A story is named "event/function", and its effect counts the entries into the subject.
static bool admits_story(const char *story) {
    if (strstr(story, "PopFrame") && story_acts_itself() && !need_version(POP_OWN_FRAME_SINCE))
        return false;
    if (!can_change("", story)) return false;
    for (int i = 0; i < COUNT_OF(events); i++) {
        bool is_its_event = strstr(story, text("%s/", events[i].name).s) == story;
        if (is_its_event && !holds_capabilities("", &events[i].needs)) return false;
    }
    HOLDS("effect", .can_generate_method_entry_events = 1);
    return true;
}

typedef struct {
    int calls, refusals;
} Answers;

// For each function that may decline a frame: its answers for suspended threads of each kind.
static struct {
    const char *function;
    Answers platform, virtual;
} tallies[] = {{.function = "PopFrame"},
               {.function = "ForceEarlyReturnInt"},
               {.function = "SetLocalInt"},
               {.function = "StopThread"}};

static void tally(JNIEnv *jni, const Stop *stop, bool is_declined) {
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self)) || JNI(IsSameObject, self, stop->thread)) return;
    for (int i = 0; i < COUNT_OF(tallies); i++) {
        if (!strstr(stop->story, tallies[i].function)) continue;
        Answers *answers = is_on_virtual ? &tallies[i].virtual : &tallies[i].platform;
        answers->calls++;
        answers->refusals += is_declined;
    }
}

static void act(JNIEnv *jni, const Stop *stop) {
    if (!check_begin("answer")) return;
    jvmtiError answer = may_decline(stop, change(stop));
    check_result("%s", error_name(answer).s);
    tally(jni, stop, answer == JVMTI_ERROR_OPAQUE_FRAME);
}

static bool is_always_declined(Answers answers) {
    return answers.refusals == answers.calls;
}

// "Always" can be said only of a VM that was tried at every event.
static bool has_all_events(const char *id) {
    for (int i = 0; i < COUNT_OF(events); i++)
        if (!holds_capabilities(id, &events[i].needs)) return false;
    return true;
}

// A VM may decline any one frame, but must not decline threads just for being virtual.
NATIVE(void, ChangesAtEvents_sumUp) {
    for (int i = 0; i < COUNT_OF(tallies); i++) {
        const char *id = tallies[i].function;
        if (!can_change(id, tallies[i].function) || !HOLDS(id, .can_suspend = 1)) continue;
        const char *reach = "not always declined";
        if (is_always_declined(tallies[i].virtual)) {
            if (!has_all_events(id)) continue;
            reach = is_always_declined(tallies[i].platform)
                        ? "always declined, as for platform threads"
                        : "always declined, unlike for platform threads";
        }
        if (tallies[i].virtual.calls)
            OBSERVE(id, "%s", reach);
        else
            unsupported(id, "needs a virtual thread that is suspended at an event");
    }
}

static bool watch_subject(JNIEnv *jni, jclass fixture) {
    jfieldID field = JNI(GetStaticFieldID, fixture, "watched", "I");
    if (!no_exception(jni)) return false;
    if (HAS(.can_generate_field_access_events = 1) &&
        !REQUIRE(JVMTI(SetFieldAccessWatch, fixture, field)))
        return false;
    if (HAS(.can_generate_field_modification_events = 1) &&
        !REQUIRE(JVMTI(SetFieldModificationWatch, fixture, field)))
        return false;
    subject = find_method(fixture, "subject");
    return subject != NULL;
}

NATIVE(void, ChangesAtEvents_stopAt, jstring name, jobject error, jboolean on_virtual) {
    jthread self = NULL;
    if (!(subject || watch_subject(jni, klass)) || !REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    error_to_send = JNI(NewGlobalRef, error);
    entries = 0;
    stop_sent = stop_accepted = false;
    is_on_virtual = on_virtual;
    if (HAS(.can_generate_method_entry_events = 1))
        REQUIRE(enable_event(JVMTI_EVENT_METHOD_ENTRY, self));
    for (int i = 0; i < COUNT_OF(events); i++) {
        if (!same(events[i].name, string_text(jni, name).s)) continue;
        awaited = (int)events[i].event;
        REQUIRE(enable_event(events[i].event, self));
    }
}

NATIVE(jboolean, ChangesAtEvents_isStopPending) {
    return stop_sent;
}

NATIVE(jboolean, ChangesAtEvents_isStopAccepted) {
    return stop_accepted;
}

NATIVE(jint, ChangesAtEvents_finish) {
    jthread self = NULL;
    if (REQUIRE(JVMTI(GetCurrentThread, &self))) disable_event(JVMTI_EVENT_METHOD_ENTRY, self);
    JNI(DeleteGlobalRef, error_to_send);
    error_to_send = NULL;
    return entries;
}

ON_LOAD {
    WANT(.can_pop_frame = 1, .can_force_early_return = 1, .can_access_local_variables = 1,
         .can_signal_thread = 1);
    for (int i = 0; i < COUNT_OF(events); i++)
        add_available(jvmti, &events[i].needs);
    use_stops_without_breakpoints(act);
    admit_stories(admits_story);
    ON_EVENT(MethodEntry, on_method_entry);
    ON_EVENT(SingleStep, on_step);
    ON_EVENT(FieldAccess, on_access);
    ON_EVENT(FieldModification, on_modification);
    ON_EVENT(Exception, on_exception);
    ON_EVENT(ExceptionCatch, on_catch);
    ON_EVENT(MethodExit, on_method_exit);
}
