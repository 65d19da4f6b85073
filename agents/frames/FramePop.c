// Requests FramePop events in every situation, and in stories that show which frame gives one.
#include "frames/values.h"

enum { IRETURN = 0xac, RETURN = 0xb1 };

static jvmtiEnv *second;
static EventLog events;
static EventLog second_events;

static bool is_at_return(jmethodID method, jlocation location) {
    jint length = 0;
    unsigned char *code = NULL;
    bool found = !JVMTI(GetBytecodes, method, &length, &code) && location >= 0 &&
                 location < length && code[location] >= IRETURN && code[location] <= RETURN;
    deallocate(code);
    return found;
}

// "recurse(3)" or "thrower threw", and then whatever is amiss.
static Text event_text(JNIEnv *jni, jthread thread, jmethodID method, bool by_exception) {
    Text event = method_name(method);
    if (same(event.s, "recurse") || same(event.s, "numbered")) {
        jint number = 0;
        jvmtiError error = need_frame("", JVMTI(GetLocalInt, NULL, 0, 0, &number));
        text_add(&event, "", "(%s)", (error ? error_name(error) : text("%d", (int)number)).s);
    }
    if (by_exception) text_add(&event, " ", "threw");

    jthread self = NULL;
    if (JVMTI(GetCurrentThread, &self) || !JNI(IsSameObject, self, thread) ||
        !same(thread_name(jni, thread).s, "target"))
        text_add(&event, " ", "on %s", thread_name(jni, thread).s);
    jvmtiFrameInfo top = {0};
    if (JVMTI(GetFrameLocation, thread, 0, &top.method, &top.location) || top.method != method)
        text_add(&event, " ", "below %s", method_name(top.method).s);
    else if (!by_exception && HAS(.can_get_bytecodes = 1) && !is_at_return(method, top.location))
        text_add(&event, " ", "away from its return");
    return event;
}

static void JNICALL on_frame_pop(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method,
                                 jboolean by_exception) {
    log_add(env == jvmti ? &events : &second_events, "%s",
            event_text(jni, thread, method, by_exception).s);
    if (same(method_name(method).s, "chainFrom"))
        REQUIRE(need_frame("", JVMTI(NotifyFramePop, thread, 1)));
}

static jvmtiError request_for(const Situation *at, const char *method) {
    jint depth = find_frame(at->thread, method);
    return depth < 0 ? JVMTI_ERROR_NOT_FOUND
                     : need_frame("", JVMTI(NotifyFramePop, at->thread, depth));
}

static bool admits_situation(const Situation *planned) {
    return !same(planned->variant, "cleared") || need_version(25);
}

static void probe(JNIEnv *jni UNUSED, const Situation *at) {
    bool clears = same(at->variant, "cleared");
    bool allowed = at->suspended || at->self;
    IN_SEQUENCE("");
    if (!REQUIRE(enable_event(JVMTI_EVENT_FRAME_POP, at->subject))) return;
    if (!clears) {
        CHECK_ERROR("NotifyFramePop/outer", request_for(at, "outer"));
        CHECK_ERROR("NotifyFramePop/inner", request_for(at, "inner"));
        if (allowed) CHECK_ERROR("NotifyFramePop/again", request_for(at, "inner"));
        return;
    }
    if (allowed && !(REQUIRE(request_for(at, "inner")) && REQUIRE(request_for(at, "middle")) &&
                     REQUIRE(request_for(at, "outer"))))
        return;
    CHECK_ERROR("ClearAllFramePops", clear_all_frame_pops(jvmti, at->thread));
    if (!allowed) return;
    CHECK_ERROR("ClearAllFramePops/again", clear_all_frame_pops(jvmti, at->thread));
    CHECK_ERROR("NotifyFramePop/middle", request_for(at, "middle"));
}

static void afterwards(JNIEnv *jni UNUSED, const Situation *at UNUSED) {
    Text seen = log_take(&events);
    if (earlier_checks_ran("FramePop")) OBSERVE("FramePop", "%s", seen.s);
}

NATIVE(void, FramePop_request, jint environment) {
    REQUIRE(need_frame("", CALL(environment ? second : jvmti, NotifyFramePop, NULL, 1)));
}

NATIVE(void, FramePop_clear, jint environment) {
    if (need_version(25)) REQUIRE(clear_all_frame_pops(environment ? second : jvmti, NULL));
}

NATIVE(void, FramePop_enable, jint environment, jboolean enabled) {
    jvmtiEventMode mode = enabled ? JVMTI_ENABLE : JVMTI_DISABLE;
    jthread self = NULL;
    if (!REQUIRE(JVMTI(GetCurrentThread, &self))) return;
    jvmtiEnv *env = environment ? second : jvmti;
    REQUIRE(CALL(env, SetEventNotificationMode, mode, JVMTI_EVENT_FRAME_POP, self));
}

NATIVE(void, FramePop_printEvents) {
    Text seen = log_take(&events);
    if (log_count(&second_events)) text_add(&seen, "; ", "second: %s", log_take(&second_events).s);
    OBSERVE("FramePop", "%s", seen.s);
}

static void prepare_stories_of(const char *kind) {
    // These tell one call of a method from another by its argument.
    const char *numbered[] = {"recursion", "later-calls", "environments"};
    for (int i = 0; i < COUNT_OF(numbered); i++)
        HOLDS(ID("%s/%s", kind, numbered[i]), .can_access_local_variables = 1);
    const char *with_second[] = {"environments", "other-cleared"};
    for (int i = 0; i < COUNT_OF(with_second); i++)
        add_for_checks(ID("%s/%s", kind, with_second[i]), second,
                       CAPABILITIES(.can_generate_frame_pop_events = 1));
}

ON_LOAD {
    second = new_environment();
    if (!second || !NEED(.can_generate_frame_pop_events = 1)) return;
    WANT(.can_access_local_variables = 1, .can_get_bytecodes = 1);
    prepare_stories_of("platform");
    prepare_stories_of("virtual");
    use_situations(probe, afterwards);
    admit_situations(admits_situation);
    ON_EVENT(FramePop, on_frame_pop);
    jvmtiEventCallbacks callbacks = {.FramePop = on_frame_pop};
    REQUIRE(CALL(second, SetEventCallbacks, &callbacks, (jint)sizeof callbacks));
}
