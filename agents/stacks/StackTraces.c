// Takes a thread's stack in every way, and compares each with the whole trace.
#include "stacks/traces.h"

// The frames of the fixture, from the top. A native one shows its location, and so does `inner`
// unless it is in its loop.
static Text fixture_frames(JNIEnv *jni, const Situation *at, const jvmtiFrameInfo *frames,
                           jint count) {
    Text names = {""};
    for (jint i = 0; i < count; i++) {
        Text owner = qualified_method_name(jni, frames[i].method);
        if (!strstr(owner.s, "gate/Target.") && !strstr(owner.s, "gate/Natives.")) continue;
        Text name = method_name(frames[i].method);
        text_add(&names, " ", "%s", name.s);
        bool fixed = strcmp(name.s, "inner") == 0 && strcmp(at->state, "running") != 0;
        if (fixed || frames[i].location < 0)
            text_add(&names, "@", "%lld", (long long)frames[i].location);
    }
    return names.s[0] ? names : text("none");
}

static void check_window(const char *name, jthread thread, const Trace *whole, jint start,
                         jint max) {
    Trace window;
    CHECK(ID("GetStackTrace/%s", name), take_trace(thread, start, max, &window), "%s",
          part_of(whole, start, window.frames, window.count).s);
}

static jvmtiError take_frame_by_frame(jthread thread, jint count, Trace *trace) {
    jvmtiError error = JVMTI_ERROR_NONE;
    for (trace->count = 0; trace->count < count && !error; trace->count++) {
        jvmtiFrameInfo *frame = &trace->frames[trace->count];
        error = JVMTI(GetFrameLocation, thread, trace->count, &frame->method, &frame->location);
    }
    return error;
}

static void check_windows(jthread thread, const Trace *whole) {
    check_window("top", thread, whole, 0, 1);
    check_window("no-room", thread, whole, 0, 0);
    check_window("within", thread, whole, 1, 2);
    check_window("last", thread, whole, whole->count - 1, 3);
    check_window("past-last", thread, whole, whole->count, 3);
}

static void check_depths(jthread thread, const Trace *whole) {
    jint count = -1;
    CHECK("GetFrameCount", JVMTI(GetFrameCount, thread, &count), "trace%+d",
          (int)(count - whole->count));

    Trace each;
    CHECK("GetFrameLocation/each", take_frame_by_frame(thread, whole->count, &each), "%s",
          compared_with_whole(whole, each.frames, each.count).s);
    CHECK_ERROR("GetFrameLocation/past-last", take_frame_by_frame(thread, whole->count + 1, &each));
}

static Text entry_text(JNIEnv *jni, const Situation *at, const Trace *whole,
                       const jvmtiStackInfo *entry) {
    if (!JNI(IsSameObject, entry->thread, at->subject)) return text("another thread");
    return compared_with_whole(whole, entry->frame_buffer, entry->frame_count);
}

// IN_NATIVE is left out: a caller may count as inside the VM while it collects the stacks.
static Text state_text(const Situation *at, const jvmtiStackInfo *entry) {
    jint state = 0;
    jvmtiError error = JVMTI(GetThreadState, at->subject, &state);
    if (error) return error_name(error);
    jint differing = (state ^ entry->state) & ~(at->self ? JVMTI_THREAD_STATE_IN_NATIVE : 0);
    return differing ? text("differs in %s", state_names(differing).s) : text("same");
}

static void check_list(JNIEnv *jni, const Situation *at, const Trace *whole, const char *name,
                       jint length, const jthread *list) {
    jvmtiStackInfo *info = NULL;
    CHECK(ID("GetThreadListStackTraces/%s", name),
          JVMTI(GetThreadListStackTraces, length, list, MAX_FRAMES, &info), "%s",
          entry_text(jni, at, whole, &info[length - 1]).s);
    Text id = text("GetThreadListStackTraces/%s/state", name);
    if (info)
        OBSERVE(id.s, "%s", state_text(at, &info[length - 1]).s);
    else
        blocked(id.s, "the call failed");
    deallocate(info);
}

static void check_lists(JNIEnv *jni, const Situation *at, const Trace *whole) {
    jthread list[] = {NULL, at->subject};
    if (!REQUIRE(JVMTI(GetCurrentThread, &list[0]))) return;
    // A VM may stop a single thread in another way than several.
    check_list(jni, at, whole, "alone", 1, &list[1]);
    check_list(jni, at, whole, "second", 2, list);
}

static const jvmtiStackInfo *entry_of(JNIEnv *jni, jthread thread, const jvmtiStackInfo *info,
                                      jint count) {
    for (jint i = 0; i < count; i++)
        if (JNI(IsSameObject, info[i].thread, thread)) return &info[i];
    return NULL;
}

static void check_all(JNIEnv *jni, const Situation *at, const Trace *whole) {
    jvmtiStackInfo *info = NULL;
    jint count = 0;
    if (!check_begin("GetAllStackTraces")) return;
    if (!check_succeeded(JVMTI(GetAllStackTraces, MAX_FRAMES, &info, &count))) {
        blocked("GetAllStackTraces/state", "the call failed");
        return;
    }
    const jvmtiStackInfo *entry = entry_of(jni, at->subject, info, count);
    check_result("%s", entry ? entry_text(jni, at, whole, entry).s : "absent");
    if (at->kind != KIND_VIRTUAL)
        OBSERVE("GetAllStackTraces/state", "%s", entry ? state_text(at, entry).s : "absent");
    deallocate(info);
}

static void probe(JNIEnv *jni, const Situation *at) {
    Trace whole;
    CHECK("GetStackTrace/whole", take_trace(at->thread, 0, MAX_FRAMES, &whole), "%s",
          fixture_frames(jni, at, whole.frames, whole.count).s);
    if (is_dead(at)) {
        CHECK_ERROR("GetFrameCount", JVMTI(GetFrameCount, at->thread, &whole.count));
        return;
    }
    if (!take_whole_trace(at, &whole) || JNI(EnsureLocalCapacity, MAX_FRAMES) != JNI_OK) return;
    // A carrier need not have any frames of its own.
    if (at->kind == KIND_CARRIER)
        check_window("beyond", at->thread, &whole, whole.count + 1, 3);
    else
        check_windows(at->thread, &whole);
    check_depths(at->thread, &whole);
    check_lists(jni, at, &whole);
    check_all(jni, at, &whole);
}

ON_LOAD {
    use_situations(probe, NULL);
}
