// Each sampler makes one call about movers that are not suspended. A mover is "settled" if it was
// in its method `work` both before and after the call. The answer must then be whole; otherwise the
// thread may have been starting or ending, and the answer need only not be another thread's.
#include <stdlib.h>

#include "stacks/invariants.h"

#define BIT(name) JVMTI_THREAD_STATE_##name

enum { MOVERS = 3, SLOT_SELF = 1, THREAD_TAG = 100, MOVER_TAG = 200 };
// No chain of calls in the library comes near this, so a greater count is not that of a mover.
enum { MAX_LIBRARY_FRAMES = 60 };

typedef enum { STARTING, WORKING, LEAVING } Phase;

typedef struct {
    jobject object, own;
    jthread thread;
    int number;
    Phase before;
} Mover;

static struct {
    jobjectArray movers;
    jobject shared;
    bool is_virtual;
    jfieldID thread, own, phase;
    jmethodID run, nest, work, exclusive;
    int turn;
} scene;

static char cells[MOVERS]; // Their addresses are the movers' storage.

static Phase phase_of(JNIEnv *jni, jobject mover) {
    return (Phase)JNI(GetIntField, mover, scene.phase);
}

static Mover get_mover(JNIEnv *jni, int number) {
    jobject object = JNI(GetObjectArrayElement, scene.movers, number);
    no_exception(jni);
    return (Mover){object, JNI(GetObjectField, object, scene.own),
                   JNI(GetObjectField, object, scene.thread), number, phase_of(jni, object)};
}

static Mover next_mover(JNIEnv *jni) {
    return get_mover(jni, scene.turn++ % MOVERS);
}

static void get_movers(JNIEnv *jni, Mover *movers) {
    for (int i = 0; i < MOVERS; i++)
        movers[i] = get_mover(jni, i);
}

static bool is_settled(JNIEnv *jni, Mover mover) {
    return mover.before == WORKING && phase_of(jni, mover.object) == WORKING;
}

// Whether there is an answer to look at.
static bool has_answered(JNIEnv *jni, Mover mover, jvmtiError error) {
    if (error == JVMTI_ERROR_THREAD_NOT_ALIVE && !is_settled(jni, mover)) return false;
    return expect_success(error);
}

// What threads do

static void expect_state(JNIEnv *jni, Mover mover, jint state) {
    state &= ~(BIT(VENDOR_1) | BIT(VENDOR_2) | BIT(VENDOR_3));
    bool legal = is_live_state(state) || (state == 0 && mover.before == STARTING) ||
                 (state == BIT(TERMINATED) && phase_of(jni, mover.object) == LEAVING);
    if (!legal) expect(false, "the state %s", state_names(state).s);
}

static void sample_state(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jint state = -1;
    if (expect_success(JVMTI(GetThreadState, mover.thread, &state)))
        expect_state(jni, mover, state);
}

static void sample_info(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jvmtiThreadInfo info = {0};
    if (!expect_success(JVMTI(GetThreadInfo, mover.thread, &info))) return;
    expect(info.name && strcmp(info.name, text("%d", mover.number).s) == 0, "another name");
    expect(info.is_daemon && info.priority == JVMTI_THREAD_NORM_PRIORITY,
           "another priority or daemon status");
    jobject group = object_field(jni, mover.object, "group", "Ljava/lang/ThreadGroup;");
    bool may_lack_group = phase_of(jni, mover.object) == LEAVING;
    expect(JNI(IsSameObject, info.thread_group, group) || (!info.thread_group && may_lack_group),
           "another group");
    deallocate(info.name);
}

static void sample_storage(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    void *data = &data;
    if (has_answered(jni, mover, JVMTI(GetThreadLocalStorage, mover.thread, &data)))
        expect(data == &cells[mover.number] || (!data && !is_settled(jni, mover)),
               "not its own storage");
}

static void sample_cpu_time(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jlong earlier = -1, later = -1;
    jvmtiError error = JVMTI(GetThreadCpuTime, mover.thread, &earlier);
    if (scene.is_virtual && error == JVMTI_ERROR_UNSUPPORTED_OPERATION) return;
    if (has_answered(jni, mover, error) &&
        has_answered(jni, mover, JVMTI(GetThreadCpuTime, mover.thread, &later)))
        expect(earlier >= 0 && later >= earlier, "a time that is negative or goes back");
}

// Lists of threads

static void expect_threads(JNIEnv *jni, const Mover *movers, References threads) {
    for (jint i = 0; i < threads.count; i++) {
        if (expect(threads.items[i] != NULL, "a NULL entry"))
            expect(occurrences(jni, threads, threads.items[i]) == 1, "a thread is listed twice");
    }
    for (int i = 0; i < MOVERS; i++) {
        if (occurrences(jni, threads, movers[i].thread))
            expect(!scene.is_virtual, "a virtual thread is listed");
        else
            expect(scene.is_virtual || !is_settled(jni, movers[i]), "a live thread is missing");
    }
}

static void sample_all_threads(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    References all = {0};
    if (!expect_success(JVMTI(GetAllThreads, &all.count, &all.items))) return;
    expect_threads(jni, movers, all);
    release(jni, all);
}

static void sample_group(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    jobject group = object_field(jni, movers[0].object, "group", "Ljava/lang/ThreadGroup;");
    References threads = {0}, groups = {0};
    if (!expect_success(JVMTI(GetThreadGroupChildren, group, &threads.count, &threads.items,
                              &groups.count, &groups.items)))
        return;
    expect_threads(jni, movers, threads);
    release(jni, threads);
    release(jni, groups);
}

// Stacks

static jint count_frames_of(jmethodID method, const jvmtiFrameInfo *frames, jint count) {
    jint found = 0;
    for (jint i = 0; i < count; i++)
        found += frames[i].method == method;
    return found;
}

static void expect_stack(JNIEnv *jni, Mover mover, const jvmtiFrameInfo *frames, jint count) {
    bool settled = is_settled(jni, mover);
    for (jint i = 0; i < count; i++)
        expect_place(frames[i]);
    jint nests = count_frames_of(scene.nest, frames, count);
    if (!expect(nests <= mover.number + 1, "another thread's frames") || !settled) return;
    jint work = count - int_field(jni, mover.object, "workFrames"), run = work + nests + 1;
    if (!expect(count > 0, "an empty stack")) return;
    expect(nests == mover.number + 1 && work >= 0 && run < count &&
               frames[work].method == scene.work && frames[run].method == scene.run,
           "not its whole stack");
}

static void sample_trace(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    Trace trace;
    if (has_answered(jni, mover, take_trace(mover.thread, 0, MAX_FRAMES, &trace)))
        expect_stack(jni, mover, trace.frames, trace.count);
}

static void sample_frame_count(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jint count = -1;
    if (!has_answered(jni, mover, JVMTI(GetFrameCount, mover.thread, &count))) return;
    jint least = is_settled(jni, mover) ? int_field(jni, mover.object, "workFrames") : 0;
    expect(count >= least, "too few frames");
    expect(count <= least + MAX_LIBRARY_FRAMES, "too many frames");
}

static void sample_frame_location(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jvmtiFrameInfo top = {0};
    jvmtiError error = JVMTI(GetFrameLocation, mover.thread, 0, &top.method, &top.location);
    if (error == JVMTI_ERROR_NO_MORE_FRAMES && !is_settled(jni, mover)) return;
    if (!has_answered(jni, mover, error)) return;
    expect((top.method != scene.nest && top.method != scene.run) || !is_settled(jni, mover),
           "an older frame is on top");
    expect_place(top);
}

static void expect_entry(JNIEnv *jni, Mover mover, const jvmtiStackInfo *entry) {
    expect(JNI(IsSameObject, entry->thread, mover.thread), "an entry names another thread");
    expect_state(jni, mover, entry->state);
    expect_stack(jni, mover, entry->frame_buffer, entry->frame_count);
}

static void expect_one_instant(const jvmtiStackInfo *stacks, jint count) {
    jint inside = 0;
    for (jint i = 0; i < count; i++)
        inside += count_frames_of(scene.exclusive, stacks[i].frame_buffer, stacks[i].frame_count);
    expect(inside <= 1, "two threads are inside one monitor");
}

// A list of one takes another path through some VMs. Whether they refuse it for a thread that is
// not alive is for StackLists to say, where that does not depend on a race.
static void sample_list_of_one(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jvmtiStackInfo *stacks = NULL;
    jvmtiError error = JVMTI(GetThreadListStackTraces, 1, &mover.thread, MAX_FRAMES, &stacks);
    if (!has_answered(jni, mover, error)) return;
    expect(stacks != NULL, "no list");
    if (stacks) expect_entry(jni, mover, stacks);
    deallocate(stacks);
}

static void sample_list(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    jthread threads[MOVERS];
    for (int i = 0; i < MOVERS; i++)
        threads[i] = movers[i].thread;
    jvmtiStackInfo *stacks = NULL;
    if (!expect_success(JVMTI(GetThreadListStackTraces, MOVERS, threads, MAX_FRAMES, &stacks)))
        return;
    for (int i = 0; i < MOVERS; i++)
        expect_entry(jni, movers[i], &stacks[i]);
    expect_one_instant(stacks, MOVERS);
    deallocate(stacks);
}

static void sample_all_stacks(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    jvmtiStackInfo *stacks = NULL;
    jint count = 0;
    if (!expect_success(JVMTI(GetAllStackTraces, MAX_FRAMES, &stacks, &count))) return;
    References threads = {0, calloc((size_t)count + 1, sizeof(jthread))};
    for (; threads.items && threads.count < count; threads.count++) {
        const jvmtiStackInfo *entry = &stacks[threads.count];
        threads.items[threads.count] = entry->thread;
        for (int i = 0; i < MOVERS; i++)
            if (JNI(IsSameObject, entry->thread, movers[i].thread))
                expect_entry(jni, movers[i], entry);
    }
    expect_threads(jni, movers, threads);
    if (!scene.is_virtual) expect_one_instant(stacks, count);
    free((void *)threads.items);
    deallocate(stacks);
}

// Locals can be read only in a suspended thread, which has stopped wherever it happened to be.
static void sample_local(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    if (mover.before == STARTING) return;
    if (!has_answered(jni, mover, JVMTI(SuspendThread, mover.thread))) return;
    jint count = 0, self = -1;
    if (is_settled(jni, mover) && expect_success(JVMTI(GetFrameCount, mover.thread, &count))) {
        jint depth = count - int_field(jni, mover.object, "workFrames");
        jvmtiError error = JVMTI(GetLocalInt, mover.thread, depth, SLOT_SELF, &self);
        if (!is_frame_declined(error) && expect_success(error))
            expect(self == mover.number, "another value");
        jobject receiver = NULL;
        if (expect_success(JVMTI(GetLocalInstance, mover.thread, depth, &receiver)))
            expect(JNI(IsSameObject, receiver, mover.object), "another receiver");
    }
    has_answered(jni, mover, JVMTI(ResumeThread, mover.thread));
}

// Monitors

// The library may add monitors of its own.
static void expect_owned(JNIEnv *jni, const Mover *movers, Mover mover, References owned) {
    bool must_own = mover.number == 0 && is_settled(jni, mover);
    for (jint i = 0; i < owned.count; i++) {
        if (expect(owned.items[i] != NULL, "a NULL entry"))
            expect(occurrences(jni, owned, owned.items[i]) == 1, "a monitor is listed twice");
    }
    bool lists_lock = occurrences(jni, owned, movers[0].own);
    expect(lists_lock || !must_own, "its lock is missing");
    expect(!lists_lock || mover.number == 0, "another thread's lock");
}

static void sample_owned(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    Mover mover = movers[scene.turn++ % MOVERS];
    References owned = {0};
    jvmtiError error = JVMTI(GetOwnedMonitorInfo, mover.thread, &owned.count, &owned.items);
    if (!has_answered(jni, mover, error)) return;
    expect_owned(jni, movers, mover, owned);
    release(jni, owned);
}

static void sample_owned_depths(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    Mover mover = movers[scene.turn++ % MOVERS];
    jvmtiMonitorStackDepthInfo *infos = NULL;
    jint count = 0, own_depth = -1, shared_depth = -1;
    jvmtiError error = JVMTI(GetOwnedMonitorStackDepthInfo, mover.thread, &count, &infos);
    if (!has_answered(jni, mover, error)) return;
    References owned = {0, calloc((size_t)count + 1, sizeof(jobject))};
    for (; owned.items && owned.count < count; owned.count++) {
        jvmtiMonitorStackDepthInfo info = infos[owned.count];
        owned.items[owned.count] = info.monitor;
        if (JNI(IsSameObject, info.monitor, mover.own)) own_depth = info.stack_depth;
        if (JNI(IsSameObject, info.monitor, scene.shared)) shared_depth = info.stack_depth;
    }
    expect_owned(jni, movers, mover, owned);
    // The frames that lock are `nest` and `contend`, with `work` between them.
    expect(own_depth != 0 || !is_settled(jni, mover), "its lock is in the top frame");
    expect(own_depth == -1 || shared_depth == -1 || own_depth == shared_depth + 2,
           "the depths do not fit the stack");
    free((void *)owned.items);
    deallocate(infos);
}

// Nobody else ever wants the first mover's lock.
static void sample_contended(JNIEnv *jni) {
    Mover mover = next_mover(jni);
    jobject monitor = mover.own;
    if (!has_answered(jni, mover, JVMTI(GetCurrentContendedMonitor, mover.thread, &monitor)))
        return;
    expect(!JNI(IsSameObject, monitor, get_mover(jni, 0).own), "a lock that nobody contends for");
    if (monitor && is_instance(jni, monitor, "gate/Named"))
        expect(JNI(IsSameObject, monitor, scene.shared), "another object");
}

static void release_usage(JNIEnv *jni, const jvmtiMonitorUsage *usage) {
    release(jni, (References){usage->waiter_count, usage->waiters});
    release(jni, (References){usage->notify_waiter_count, usage->notify_waiters});
}

// Whether a monitor is charged to a carrier is for MovingCarriers to say, which meets that race
// surely.
static bool stands_for_mover(JNIEnv *jni, jthread thread) {
    return scene.is_virtual && thread && is_carrier(jni, thread);
}

static void sample_held_monitor(JNIEnv *jni) {
    Mover mover = get_mover(jni, 0);
    jvmtiMonitorUsage usage = {0};
    if (!expect_success(JVMTI(GetObjectMonitorUsage, mover.own, &usage))) return;
    // Whether a virtual owner shows depends on the version, and MonitorUsage checks that.
    if (usage.owner && !stands_for_mover(jni, usage.owner))
        expect(JNI(IsSameObject, usage.owner, mover.thread) && usage.entry_count == 1,
               "another owner or entry count");
    else
        expect(scene.is_virtual || !is_settled(jni, mover), "no owner");
    expect(usage.waiter_count == 0 && usage.notify_waiter_count == 0, "waiters");
    release_usage(jni, &usage);
}

static bool are_distinct_movers(JNIEnv *jni, const Mover *movers, References threads) {
    jint found = 0;
    for (int i = 0; i < MOVERS; i++)
        found += occurrences(jni, threads, movers[i].thread) > 0;
    for (jint i = 0; i < threads.count; i++)
        found += stands_for_mover(jni, threads.items[i]);
    return found == threads.count;
}

static void sample_shared_monitor(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    jvmtiMonitorUsage usage = {0};
    if (!expect_success(JVMTI(GetObjectMonitorUsage, scene.shared, &usage))) return;
    References waiters = {usage.waiter_count, usage.waiters};
    References notify_waiters = {usage.notify_waiter_count, usage.notify_waiters};
    expect(are_distinct_movers(jni, movers, (References){usage.owner != NULL, &usage.owner}),
           "another owner or entry count");
    expect(are_distinct_movers(jni, movers, waiters) &&
               are_distinct_movers(jni, movers, notify_waiters),
           "a waiter is NULL, listed twice or a stranger");
    // A thread that is on its way in or out may own the monitor without having entered it.
    expect(usage.entry_count >= 0 && usage.entry_count <= 1, "another owner or entry count");
    release_usage(jni, &usage);
}

// Objects. A VM may keep an object's hash code where it also keeps the state of its lock.

static void sample_hash(JNIEnv *jni) {
    const jobject objects[] = {scene.shared, get_mover(jni, 0).own};
    for (int i = 0; i < COUNT_OF(objects); i++) {
        jint earlier = 0, later = 1;
        expect_success(JVMTI(GetObjectHashCode, objects[i], &earlier));
        wait_pause(0);
        expect_success(JVMTI(GetObjectHashCode, objects[i], &later));
        expect(earlier == later, "the hash code has changed");
    }
}

static void sample_tags(JNIEnv *jni) {
    static jlong tag = 1000;
    const jobject objects[] = {scene.shared, get_mover(jni, 0).own, next_mover(jni).thread};
    jobject object = objects[++tag % COUNT_OF(objects)];
    References found = {0};
    if (!expect_success(JVMTI(SetTag, object, tag)) ||
        !expect_success(JVMTI(GetObjectsWithTags, 1, &tag, &found.count, &found.items, NULL)))
        return;
    expect(found.count == 1 && occurrences(jni, found, object), "not the object that was tagged");
    release(jni, found);
}

typedef struct {
    bool is_found[MOVERS], is_misplaced;
} Roots;

static jint JNICALL on_root(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                            jlong class_tag UNUSED, jlong referrer_class_tag UNUSED,
                            jlong size UNUSED, jlong *tag, jlong *referrer_tag UNUSED,
                            jint length UNUSED, void *data) {
    Roots *roots = data;
    jlong number = *tag - MOVER_TAG;
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL && number >= 0 && number < MOVERS &&
        info->stack_local.method == scene.work) {
        roots->is_found[number] = true;
        roots->is_misplaced |= info->stack_local.thread_tag != THREAD_TAG + number;
    }
    return 0;
}

// `this` of the frame `work` is a root. The stack of a virtual thread need not be walked.
static void sample_roots(JNIEnv *jni) {
    Mover movers[MOVERS];
    get_movers(jni, movers);
    for (int i = 0; i < MOVERS; i++) {
        expect_success(JVMTI(SetTag, movers[i].thread, THREAD_TAG + i));
        expect_success(JVMTI(SetTag, movers[i].object, MOVER_TAG + i));
    }
    Roots roots = {0};
    const jvmtiHeapCallbacks callbacks = {.heap_reference_callback = on_root};
    if (!expect_success(JVMTI(FollowReferences, 0, NULL, NULL, &callbacks, &roots))) return;
    expect(!roots.is_misplaced, "a root is charged to another thread");
    for (int i = 0; i < MOVERS; i++)
        expect(roots.is_found[i] || scene.is_virtual || !is_settled(jni, movers[i]),
               "a root is missing");
}

static const struct {
    const char *id;
    Sampler *sample;
    bool is_slow; // It stops every thread or pauses, and so gets shorter bursts.
    jvmtiCapabilities needs;
} functions[] = {
    {"GetThreadState", sample_state, false, {0}},
    {"GetThreadInfo", sample_info, false, {0}},
    {"GetThreadLocalStorage", sample_storage, false, {0}},
    {"GetThreadCpuTime", sample_cpu_time, false, {.can_get_thread_cpu_time = 1}},
    {"GetAllThreads", sample_all_threads, false, {0}},
    {"GetThreadGroupChildren", sample_group, false, {0}},
    {"GetStackTrace", sample_trace, false, {0}},
    {"GetFrameCount", sample_frame_count, false, {0}},
    {"GetFrameLocation", sample_frame_location, false, {0}},
    {"GetThreadListStackTraces/one", sample_list_of_one, false, {0}},
    {"GetThreadListStackTraces/several", sample_list, true, {0}},
    {"GetAllStackTraces", sample_all_stacks, true, {0}},
    {"GetLocalInt", sample_local, true, {.can_suspend = 1, .can_access_local_variables = 1}},
    {"GetOwnedMonitorInfo", sample_owned, false, {.can_get_owned_monitor_info = 1}},
    {"GetOwnedMonitorStackDepthInfo",
     sample_owned_depths,
     false,
     {.can_get_owned_monitor_stack_depth_info = 1}},
    {"GetCurrentContendedMonitor",
     sample_contended,
     false,
     {.can_get_current_contended_monitor = 1}},
    {"GetObjectMonitorUsage/held", sample_held_monitor, true, {.can_get_monitor_info = 1}},
    {"GetObjectMonitorUsage/shared", sample_shared_monitor, true, {.can_get_monitor_info = 1}},
    {"GetObjectHashCode", sample_hash, true, {0}},
    {"GetObjectsWithTags", sample_tags, false, {.can_tag_objects = 1}},
    {"FollowReferences", sample_roots, true, {.can_tag_objects = 1}},
};

static jobject static_object(JNIEnv *jni, jclass klass, const char *name, const char *signature) {
    jfieldID field = JNI(GetStaticFieldID, klass, name, signature);
    return no_exception(jni) ? JNI(GetStaticObjectField, klass, field) : NULL;
}

static void learn_members(JNIEnv *jni, jclass klass) {
    scene.thread = JNI(GetFieldID, klass, "thread", "Ljava/lang/Thread;");
    if (no_exception(jni)) scene.own = JNI(GetFieldID, klass, "own", "Ljava/lang/Object;");
    if (no_exception(jni)) scene.phase = JNI(GetFieldID, klass, "phase", "I");
    if (!no_exception(jni)) return;
    scene.run = find_method(klass, "run");
    scene.nest = find_method(klass, "nest");
    scene.work = find_method(klass, "work");
    scene.exclusive = find_method(klass, "exclusive");
}

NATIVE(jint, MovingTargets_functionCount) {
    return COUNT_OF(functions);
}

NATIVE(jboolean, MovingTargets_begin, jint index) {
    return holds_capabilities(functions[index].id, &functions[index].needs) &&
           begin_samples(functions[index].id);
}

NATIVE(void, MovingTargets_end) {
    end_samples();
}

NATIVE(jboolean, MovingTargets_sample, jint index, jboolean is_virtual, jboolean is_collecting) {
    if (!scene.work) learn_members(jni, klass);
    scene.movers = static_object(jni, klass, "MOVERS", "[LMovingTargets;");
    scene.shared = static_object(jni, klass, "shared", "Ljava/lang/Object;");
    scene.is_virtual = is_virtual;
    // A lap of the collecting scene is a collection, which should find a call under way.
    Pace pace = is_collecting ? (Pace){klass, .rounds = 4, .burst = 24}
                              : (Pace){klass, .rounds = 12, .burst = 9};
    if (functions[index].is_slow) pace.burst = 1;
    return take_samples(jni, pace, functions[index].sample);
}

NATIVE(jint, MovingTargets_enter, jint number) {
    jint count = 0;
    REQUIRE(JVMTI(SetThreadLocalStorage, NULL, &cells[number]));
    REQUIRE(JVMTI(GetFrameCount, NULL, &count));
    return count - 1;
}

ON_LOAD {
    WANT(.can_support_virtual_threads = 1);
    for (int i = 0; i < COUNT_OF(functions); i++)
        add_available(jvmti, &functions[i].needs);
}
