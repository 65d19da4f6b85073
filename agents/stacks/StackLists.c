// Takes the stacks of several threads at once: deep, empty and changing ones.
#include <limits.h>
#include <stdatomic.h>

#include "stacks/traces.h"

enum { ROOM = 1200, RECURSIVE_CALL = 7, SAMPLES = 40 };

static jmethodID descend;

static int recursive_frames(const jvmtiFrameInfo *frames, jint count) {
    int found = 0;
    for (jint i = 0; i < count; i++)
        found += frames[i].method == descend && frames[i].location == RECURSIVE_CALL;
    return found;
}

// "deep WAITING 1100": the thread, its coarse state, and its recursive calls or "empty".
static Text entries_text(JNIEnv *jni, const jvmtiStackInfo *info, jint count) {
    Text entries = {""};
    for (jint i = 0; i < count; i++) {
        jint state = info[i].state & (JVMTI_THREAD_STATE_TERMINATED | JVMTI_THREAD_STATE_WAITING);
        int recursive = recursive_frames(info[i].frame_buffer, info[i].frame_count);
        text_add(&entries, ", ", "%s %s %s", thread_name(jni, info[i].thread).s,
                 state_names(state).s, info[i].frame_count ? text("%d", recursive).s : "empty");
    }
    return count ? entries : text("none");
}

static void check_list(JNIEnv *jni, const char *name, jint count, const jthread *list, jint max) {
    jvmtiStackInfo *info = NULL;
    if (CHECK(ID("GetThreadListStackTraces/%s", name),
              JVMTI(GetThreadListStackTraces, count, list, max, &info), "%s",
              entries_text(jni, info, count).s))
        deallocate(info);
}

static Text compared_with_own_trace(const jvmtiStackInfo *entry) {
    Trace whole;
    jvmtiError error = take_trace(entry->thread, 0, MAX_FRAMES, &whole);
    return error ? error_name(error)
                 : compared_with_whole(&whole, entry->frame_buffer, entry->frame_count);
}

static Text entry_in_all(JNIEnv *jni, jthread thread, jint max) {
    jvmtiStackInfo *info = NULL;
    jint count = 0;
    jvmtiError error = JVMTI(GetAllStackTraces, max, &info, &count);
    if (error) return error_name(error);
    Text entries = {""};
    for (jint i = 0; i < count; i++) {
        if (JNI(IsSameObject, info[i].thread, thread))
            text_add(&entries, ", ", "%s", compared_with_own_trace(&info[i]).s);
        JNI(DeleteLocalRef, info[i].thread);
    }
    deallocate(info);
    return entries.s[0] ? entries : text("absent");
}

static void check_deep(jthread deep) {
    static jvmtiFrameInfo frames[ROOM];
    jint count = 0;
    if (!CHECK("GetStackTrace/deep", JVMTI(GetStackTrace, deep, 0, ROOM, frames, &count), "%d",
               recursive_frames(frames, count))) {
        blocked("GetFrameCount/deep", "there is no trace to compare with");
        return;
    }
    jint counted = 0;
    CHECK("GetFrameCount/deep", JVMTI(GetFrameCount, deep, &counted), "trace%+d",
          (int)(counted - count));
}

NATIVE(void, StackLists_traceLists, jthread deep, jthread shallow, jthread unstarted,
       jthread ended) {
    descend = find_method(klass, "descend");
    if (!descend || JNI(EnsureLocalCapacity, MAX_FRAMES) != JNI_OK) return;
    check_deep(deep);
    check_list(jni, "mixed", 4, (jthread[]){shallow, ended, deep, unstarted}, ROOM);
    check_list(jni, "duplicate", 3, (jthread[]){deep, shallow, deep}, ROOM);
    check_list(jni, "no-threads", 0, &deep, ROOM);
    check_list(jni, "no-room", 2, (jthread[]){deep, shallow}, 0);
    check_list(jni, "only-unstarted", 1, &unstarted, ROOM);
    check_list(jni, "only-ended", 1, &ended, ROOM);

    jvmtiStackInfo *info = NULL;
    if (CHECK("GetThreadListStackTraces/cut",
              JVMTI(GetThreadListStackTraces, 2, (jthread[]){deep, shallow}, 3, &info), "%s, %s",
              compared_with_own_trace(&info[0]).s, compared_with_own_trace(&info[1]).s))
        deallocate(info);
    OBSERVE("GetAllStackTraces/cut", "%s", entry_in_all(jni, shallow, 3).s);
    OBSERVE("GetAllStackTraces/no-room", "%s", entry_in_all(jni, shallow, 0).s);
    OBSERVE("GetAllStackTraces/unstarted", "%s", entry_in_all(jni, unstarted, 3).s);
    OBSERVE("GetAllStackTraces/ended", "%s", entry_in_all(jni, ended, 3).s);
}

#define BAD(function, flaw, ...) CHECK_ERROR(#function "/" flaw, JVMTI(function, __VA_ARGS__))

NATIVE(void, StackLists_passBadArguments, jthread self, jobject no_thread) {
    jvmtiFrameInfo frames[1];
    jvmtiStackInfo *info = NULL;
    jint count = 0;
    BAD(GetStackTrace, "no-thread", no_thread, 0, 1, frames, &count);
    BAD(GetStackTrace, "negative-max", self, 0, -1, frames, &count);
    BAD(GetStackTrace, "start-int-max", self, INT_MAX, 1, frames, &count);
    BAD(GetStackTrace, "null-buffer", self, 0, 1, NULL, &count);
    BAD(GetStackTrace, "null-count", self, 0, 1, frames, NULL);
    BAD(GetFrameCount, "no-thread", no_thread, &count);
    BAD(GetFrameCount, "null-count", self, NULL);
    BAD(GetFrameLocation, "null-method", self, 0, NULL, &frames->location);
    BAD(GetFrameLocation, "null-location", self, 0, &frames->method, NULL);
    BAD(GetAllStackTraces, "negative-max", -1, &info, &count);
    BAD(GetAllStackTraces, "null-info", 1, NULL, &count);
    BAD(GetAllStackTraces, "null-count", 1, &info, NULL);
    BAD(GetThreadListStackTraces, "no-thread", 1, &no_thread, 1, &info);
    BAD(GetThreadListStackTraces, "second-no-thread", 2, (jthread[]){self, no_thread}, 1, &info);
    BAD(GetThreadListStackTraces, "second-null", 2, (jthread[]){self, NULL}, 1, &info);
    BAD(GetThreadListStackTraces, "negative-count", -1, &self, 1, &info);
    BAD(GetThreadListStackTraces, "negative-max", 1, &self, -1, &info);
    BAD(GetThreadListStackTraces, "null-list", 1, NULL, 1, &info);
    BAD(GetThreadListStackTraces, "null-info", 1, &self, 1, NULL);
}

static atomic_bool agent_arrived;
static atomic_bool agent_released;

static void JNICALL stay(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, void *argument UNUSED) {
    agent_arrived = true;
    WAIT_UNTIL(agent_released);
}

static bool has_ended(jthread thread) {
    jint state = 0;
    return !JVMTI(GetThreadState, thread, &state) && (state & JVMTI_THREAD_STATE_TERMINATED);
}

NATIVE(void, StackLists_traceAgentThread, jthread thread) {
    if (JNI(EnsureLocalCapacity, MAX_FRAMES) != JNI_OK) return;
    if (!REQUIRE(JVMTI(RunAgentThread, thread, stay, NULL, JVMTI_THREAD_NORM_PRIORITY))) return;
    WAIT_UNTIL(agent_arrived);
    Trace trace;
    jint count = -1;
    CHECK("GetFrameCount", JVMTI(GetFrameCount, thread, &count), "%d", (int)count);
    CHECK("GetStackTrace/from-0", take_trace(thread, 0, MAX_FRAMES, &trace), "%d",
          (int)trace.count);
    CHECK_ERROR("GetStackTrace/from-1", take_trace(thread, 1, MAX_FRAMES, &trace));
    OBSERVE("GetAllStackTraces", "%s", entry_in_all(jni, thread, MAX_FRAMES).s);
    agent_released = true;
    WAIT_UNTIL(has_ended(thread));
}

// Counts the stacks that have a frame of the method, and frees them.
static int stacks_with(jmethodID method, jvmtiStackInfo *info, jint count) {
    int stacks = 0;
    for (jint i = 0; i < count; i++) {
        for (jint depth = 0; depth < info[i].frame_count; depth++)
            stacks += info[i].frame_buffer[depth].method == method;
    }
    deallocate(info);
    return stacks;
}

typedef struct {
    int least;
    int most;
} Range;

// How many stacks had the method, over some samples of the list, or of all threads if it is NULL.
static jvmtiError sample(JNIEnv *jni, jmethodID method, jint count, const jthread *list,
                         Range *seen) {
    *seen = (Range){INT_MAX, 0};
    for (int i = 0; i < SAMPLES; i++) {
        jvmtiStackInfo *info = NULL;
        if (JNI(PushLocalFrame, MAX_FRAMES) != JNI_OK) return JVMTI_ERROR_OUT_OF_MEMORY;
        jvmtiError error = list ? JVMTI(GetThreadListStackTraces, count, list, MAX_FRAMES, &info)
                                : JVMTI(GetAllStackTraces, MAX_FRAMES, &info, &count);
        int stacks = error ? 0 : stacks_with(method, info, count);
        JNI(PopLocalFrame, NULL);
        if (error) return error;
        if (stacks < seen->least) seen->least = stacks;
        if (stacks > seen->most) seen->most = stacks;
        wait_pause(0);
    }
    return JVMTI_ERROR_NONE;
}

NATIVE(void, StackLists_sampleTurns, jthread first, jthread second) {
    jmethodID turn = find_method(klass, "haveTurn");
    if (!turn) return;
    Range seen;
    CHECK("GetThreadListStackTraces", sample(jni, turn, 2, (jthread[]){first, second}, &seen), "%s",
          seen.most > 1 ? "both at once" : "one at a time");
    CHECK("GetAllStackTraces", sample(jni, turn, 0, NULL, &seen), "%s",
          seen.most > 1 ? "both at once" : "one at a time");
}

NATIVE(void, StackLists_sampleRemounting, jthread thread) {
    jmethodID remount = find_method(klass, "remount");
    if (!remount) return;
    Range seen;
    CHECK("GetThreadListStackTraces/alone", sample(jni, remount, 1, &thread, &seen), "%d to %d",
          seen.least, seen.most);
    const char *id = "GetThreadListStackTraces/with-carrier";
    jthread carrier = need_carrier(jni, id);
    if (!carrier) return;
    CHECK(id, sample(jni, remount, 2, (jthread[]){carrier, thread}, &seen), "%d to %d", seen.least,
          seen.most);
    // GetAllStackTraces is left out: HotSpot 21 shows the passenger there only now and then.
}

ON_LOAD {
}
