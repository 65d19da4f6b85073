// Calls each function that takes a frame or a thread's top frame with one bad argument.
#include <limits.h>

#include "frames/values.h"

static jvmtiEnv *powerless;

// A call through `env` of a function that needs the capability, unless lacking it is the flaw.
#define CHECK_WITH(capability, env, id, call) \
    check_outcome(((env) == powerless || HOLDS(id, .capability = 1)) && CHECK_ERROR(id, call))
#define CHECK_LOCAL(env, id, call) CHECK_WITH(can_access_local_variables, env, id, call)

static void call_on_slot(JNIEnv *jni, const char *flaw, Frame frame, Type type, jint slot) {
    jvalue unread = {0};
    CHECK_LOCAL(frame.env, ID("%s/GetLocal%s", flaw, type_name(type)),
                get_local(frame, slot, type, &unread));
    jvalue value = new_value(jni, type);
    CHECK_LOCAL(frame.env, ID("%s/SetLocal%s", flaw, type_name(type)),
                set_local(frame, slot, type, value));
    if (type == OBJECT) JNI(DeleteLocalRef, value.l);
}

static void call_on_locals(JNIEnv *jni, const char *flaw, Frame frame) {
    for (Type type = INT; type <= OBJECT; type++)
        call_on_slot(jni, flaw, frame, type, slot_of(type));
    CHECK_WITH(can_generate_frame_pop_events, frame.env, ID("%s/NotifyFramePop", flaw),
               CALL(frame.env, NotifyFramePop, frame.thread, frame.depth));
}

static void call_on_frame(JNIEnv *jni, const char *flaw, Frame frame) {
    call_on_locals(jni, flaw, frame);
    jobject instance = NULL;
    CHECK_LOCAL(frame.env, ID("%s/GetLocalInstance", flaw),
                CALL(frame.env, GetLocalInstance, frame.thread, frame.depth, &instance));
    jvmtiFrameInfo info;
    CHECK_ERROR(ID("%s/GetFrameLocation", flaw), CALL(frame.env, GetFrameLocation, frame.thread,
                                                      frame.depth, &info.method, &info.location));
}

static void call_on_top_frame(JNIEnv *jni, const char *flaw, jthread thread) {
    bool is_own = same(flaw, "no-frames");
    if (!is_own || has_version(ID("%s/PopFrame", flaw), POP_OWN_FRAME_SINCE))
        CHECK_WITH(can_pop_frame, jvmti, ID("%s/PopFrame", flaw), JVMTI(PopFrame, thread));
    for (Type type = INT; type <= VOID; type++)
        CHECK_WITH(can_force_early_return, jvmti,
                   ID("%s/ForceEarlyReturn%s", flaw, type_name(type)),
                   force_return(jvmti, thread, type, new_value(jni, type)));
}

static void clear_frame_pops(const char *flaw, jvmtiEnv *env, jthread thread) {
    if (jvmti_version >= 25)
        CHECK_WITH(can_generate_frame_pop_events, env, ID("%s/ClearAllFramePops", flaw),
                   clear_all_frame_pops(env, thread));
    else
        unsupported(ID("%s/ClearAllFramePops", flaw), "needs JVMTI 25");
}

static void call_on_thread(JNIEnv *jni, const char *flaw, jthread thread) {
    call_on_frame(jni, flaw, (Frame){jvmti, thread, 0});
    call_on_top_frame(jni, flaw, thread);
    clear_frame_pops(flaw, jvmti, thread);
}

static void pass_bad_slots(JNIEnv *jni, Frame inner) {
    for (Type type = INT; type <= OBJECT; type++) {
        call_on_slot(jni, "slot-negative", inner, type, -1);
        call_on_slot(jni, "slot-past-last", inner, type, SLOT_COUNT);
        call_on_slot(jni, "slot-huge", inner, type, INT_MAX - (type == LONG || type == DOUBLE));
        call_on_slot(jni, "other-type", inner, type, type == OBJECT ? SLOT_INT : SLOT_OBJECT);
    }
    call_on_slot(jni, "half-past-last", inner, LONG, SLOT_COUNT - 1);
    call_on_slot(jni, "half-past-last", inner, DOUBLE, SLOT_COUNT - 1);
}

static void pass_bad_depths(JNIEnv *jni, jthread thread) {
    jint count = 0;
    if (!REQUIRE(JVMTI(GetFrameCount, thread, &count))) return;
    call_on_frame(jni, "depth-negative", (Frame){jvmti, thread, -1});
    call_on_frame(jni, "depth-past-last", (Frame){jvmti, thread, count});
    call_on_frame(jni, "depth-int-max", (Frame){jvmti, thread, INT_MAX});
}

static void probe(JNIEnv *jni, const Situation *at) {
    if (!at->suspended && !at->self) {
        call_on_thread(jni, "dead", at->thread);
        return;
    }
    Frame inner = {jvmti, at->thread, find_frame(at->thread, "inner")};
    if (inner.depth < 0) return;
    pass_bad_slots(jni, inner);
    pass_bad_depths(jni, at->thread);
    if (at->self || same(at->state, "in-native"))
        call_on_locals(jni, "native-frame", (Frame){jvmti, at->thread, 0});
}

static void afterwards(JNIEnv *jni, const Situation *at) {
    if (!same(at->state, "new") && !same(at->state, "terminated") &&
        HOLDS("effect", .can_access_local_variables = 1))
        OBSERVE("effect", "%s", target_text(jni, at, "innerLocals").s);
}

// The caller has its locals in the slots of `outer`.
NATIVE(void, FrameErrors_passBadArguments, jobject no_thread) {
    Frame caller = {jvmti, NULL, 1};
    // The number of the second slot overflows. Some VMs crash, so only two functions try it.
    jvalue value = {0};
    CHECK_LOCAL(jvmti, "slot-int-max/GetLocalLong", get_local(caller, INT_MAX, LONG, &value));
    CHECK_LOCAL(jvmti, "slot-int-max/SetLocalDouble", set_local(caller, INT_MAX, DOUBLE, value));
    for (Type type = INT; type <= OBJECT; type++)
        CHECK_LOCAL(jvmti, ID("null-result/GetLocal%s", type_name(type)),
                    get_local(caller, slot_of(type), type, NULL));
    CHECK_LOCAL(jvmti, "null-result/GetLocalInstance", JVMTI(GetLocalInstance, NULL, 1, NULL));
    call_on_thread(jni, "no-thread", no_thread);
    call_on_frame(jni, "no-capability", (Frame){powerless, NULL, 1});
    clear_frame_pops("no-capability", powerless, NULL);
}

static void JNICALL call_without_frames(jvmtiEnv *env UNUSED, JNIEnv *jni, void *argument UNUSED) {
    jthread self = NULL;
    if (REQUIRE(JVMTI(GetCurrentThread, &self))) {
        call_on_frame(jni, "no-frames", (Frame){jvmti, self, 0});
        call_on_top_frame(jni, "no-frames", self);
    }
}

NATIVE(void, FrameErrors_runAgentThread, jthread thread) {
    REQUIRE(JVMTI(RunAgentThread, thread, call_without_frames, NULL, JVMTI_THREAD_NORM_PRIORITY));
}

ON_LOAD {
    powerless = new_environment();
    if (!powerless) return;
    WANT(.can_access_local_variables = 1, .can_generate_frame_pop_events = 1, .can_pop_frame = 1,
         .can_force_early_return = 1);
    use_situations(probe, afterwards);
}
