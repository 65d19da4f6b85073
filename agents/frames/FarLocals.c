// Reaches the frame `wide` below more than a thousand others, and its slots past 255.
#include "frames/values.h"
#include "support/roll.h"

enum { ROOM = MANY + 64, FIRST_SLOT = 1 + 256 };

static jvmtiFrameInfo frames[ROOM];
static EventLog pops;

static void JNICALL on_pop(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jthread thread UNUSED,
                           jmethodID method, jboolean by_exception UNUSED) {
    log_add(&pops, "%s", method_name(method).s);
}

static void check_locals(JNIEnv *jni, Frame frame, jobject receiver, bool is_platform) {
    jobject instance = NULL;
    CHECK("locals/GetLocalInstance", JVMTI(GetLocalInstance, frame.thread, frame.depth, &instance),
          "%s", JNI(IsSameObject, instance, receiver) ? "this" : object_name(jni, instance).s);
    for (Type type = INT; type <= OBJECT; type++) {
        jint slot = FIRST_SLOT + slot_of(type) - SLOT_INT;
        OBSERVE(ID("locals/GetLocal%s", type_name(type)), "%s",
                local_text(jni, frame, slot, type).s);
        // A VM need not write to the deeper frames of a virtual thread.
        if (is_platform)
            CHECK_ERROR(
                ID("locals/SetLocal%s", type_name(type)),
                need_frame("locals/effect", set_local(frame, slot, type, new_value(jni, type))));
    }
}

static int calls_of(jmethodID method, const jvmtiFrameInfo *trace, jint count) {
    int calls = 0;
    for (jint depth = 0; depth < count; depth++)
        calls += trace[depth].method == method;
    return calls;
}

static int calls_in_all_traces(JNIEnv *jni, jmethodID method, jvmtiStackInfo *all, jint count) {
    int calls = 0;
    for (jint i = 0; i < count; i++) {
        calls += calls_of(method, all[i].frame_buffer, all[i].frame_count);
        JNI(DeleteLocalRef, all[i].thread);
    }
    deallocate(all);
    return calls;
}

static Text compared(jvmtiFrameInfo frame, jint depth) {
    bool is_there = frame.location == frames[depth].location;
    return text("%s, %s", method_name(frame.method).s,
                is_there ? "where the whole trace has it" : "elsewhere");
}

static void check_frames(JNIEnv *jni, jthread thread, jint depth, bool is_platform) {
    jvmtiFrameInfo frame = {0};
    jvmtiStackInfo *all = NULL;
    jint count = 0;
    CHECK("above/GetFrameLocation",
          JVMTI(GetFrameLocation, thread, depth - 1, &frame.method, &frame.location), "%s",
          compared(frame, depth - 1).s);
    CHECK("GetFrameLocation",
          JVMTI(GetFrameLocation, thread, depth, &frame.method, &frame.location), "%s",
          compared(frame, depth).s);
    CHECK("GetStackTrace", JVMTI(GetStackTrace, thread, depth, 1, &frame, &count), "%s",
          count == 1 ? compared(frame, depth).s : text("%d frames", count).s);
    if (is_platform)
        CHECK("GetAllStackTraces", JVMTI(GetAllStackTraces, ROOM, &all, &count),
              "%d calls of descend",
              calls_in_all_traces(jni, frames[depth - 1].method, all, count));
    if (HOLDS("NotifyFramePop", .can_generate_frame_pop_events = 1) &&
        REQUIRE(enable_event(JVMTI_EVENT_FRAME_POP, thread)))
        CHECK_ERROR("NotifyFramePop",
                    need_frame("NotifyFramePop", JVMTI(NotifyFramePop, thread, depth)));
}

// Each lock is an array that holds the number of frames of `descend` above its own.
static jint level_of(JNIEnv *jni, jobject lock) {
    jint level = -1;
    if (lock && JNI(IsInstanceOf, lock, JNI(FindClass, "[I")))
        JNI(GetIntArrayRegion, lock, 0, 1, &level);
    return no_exception(jni) ? level : -1;
}

static void check_monitors(JNIEnv *jni, jthread thread, jint depth_of_wide) {
    static Roll roll;
    jint count = 0;
    jobject *locks = NULL;
    jvmtiMonitorStackDepthInfo *infos = NULL;
    if (HOLDS("GetOwnedMonitorInfo", .can_get_owned_monitor_info = 1) &&
        check_begin("GetOwnedMonitorInfo") &&
        check_succeeded(JVMTI(GetOwnedMonitorInfo, thread, &count, &locks))) {
        for (jint i = 0; i < count; i++)
            roll_mark(&roll, level_of(jni, locks[i]));
        check_result("%s", roll_take(&roll).s);
    }
    if (HOLDS("GetOwnedMonitorStackDepthInfo", .can_get_owned_monitor_stack_depth_info = 1) &&
        check_begin("GetOwnedMonitorStackDepthInfo") &&
        check_succeeded(JVMTI(GetOwnedMonitorStackDepthInfo, thread, &count, &infos))) {
        int misplaced = 0;
        for (jint i = 0; i < count; i++) {
            jint level = level_of(jni, infos[i].monitor), depth = infos[i].stack_depth;
            roll_mark(&roll, level);
            misplaced += level >= 0 && depth != -1 && depth != depth_of_wide - MANY + level;
        }
        check_result("%s, %d at a wrong depth", roll_take(&roll).s, misplaced);
    }
    deallocate((void *)locks);
    deallocate(infos);
}

static void probe(JNIEnv *jni, jthread thread, jobject receiver, bool is_self, bool is_platform) {
    jint count = 0, depth = 0;
    if (!REQUIRE(JVMTI(GetStackTrace, thread, 0, ROOM, frames, &count))) return;
    jmethodID wide = find_method(JNI(GetObjectClass, receiver), "wide");
    while (depth < count && frames[depth].method != wide)
        depth++;
    if (depth == count || depth < MANY) {
        blocked("", "the trace has no frame of wide below those of descend");
        return;
    }
    if (HOLDS("locals", .can_access_local_variables = 1))
        check_locals(jni, (Frame){jvmti, thread, depth}, receiver, is_platform);
    check_frames(jni, thread, depth, is_platform);
    if (is_self) check_monitors(jni, thread, depth);
}

NATIVE(void, FarLocals_probe, jthread thread, jobject receiver, jboolean is_self,
       jboolean is_platform) {
    JNI(EnsureLocalCapacity, 5 * MANY);
    if (!no_exception(jni)) return;
    if (!is_self && !(HOLDS("", .can_suspend = 1) && REQUIRE(JVMTI(SuspendThread, thread)))) return;
    probe(jni, thread, receiver, is_self, is_platform);
    if (!is_self) REQUIRE(JVMTI(ResumeThread, thread));
}

NATIVE(void, FarLocals_checkEffects, jstring locals, jboolean is_platform) {
    Text popped = log_take(&pops);
    OBSERVE("NotifyFramePop/FramePop", "%s", popped.s);
    if (is_platform && earlier_checks_ran("locals/effect"))
        OBSERVE("locals/effect", "%s", string_text(jni, locals).s);
}

ON_LOAD {
    WANT(.can_access_local_variables = 1, .can_suspend = 1, .can_generate_frame_pop_events = 1,
         .can_get_owned_monitor_info = 1, .can_get_owned_monitor_stack_depth_info = 1);
    ON_EVENT(FramePop, on_pop);
}
