// Makes random JVMTI calls on the threads of programs/properties/Worker.java, and after each holds
// the VM to what must always be true. Prints the states that it saw, and the calls that succeeded.
#include <jvmti.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JVMTI(function, ...) (*jvmti)->function(jvmti, ##__VA_ARGS__)
#define JNI(...) CALL(__VA_ARGS__)
#define CALL(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define HOLDS(property) holds(property, #property)
#define MUST(function, ...) holds(JVMTI(function, ##__VA_ARGS__) == JVMTI_ERROR_NONE, #function)
#define TRY(function, ...) noted(#function, JVMTI(function, ##__VA_ARGS__))
#define STATE(name) JVMTI_THREAD_STATE_##name
#define UNUSED __attribute__((unused))

enum { COUNT = 6, STEPS = 300, MAX_FRAMES = 64 };

typedef struct {
    jint count;
    jvmtiFrameInfo frames[MAX_FRAMES];
} Stack;

// What the calls so far imply, and how a suspended thread was when it was last changed.
typedef struct {
    jthread thread;
    jobject worker;
    bool started, suspended;
    jint progress;
    Stack stack;
} Target;

static jvmtiEnv *jvmti;
static JNIEnv *jni;
static jclass worker_class;
static jobjectArray locks;
static Target targets[COUNT];
static bool all_are_suspended;
static unsigned short seed[3];
static int step;

static int below(int bound) {
    return (int)(nrand48(seed) >> 8) % bound;
}

static void holds(bool held, const char *property) {
    if (held) return;
    printf("violated at step %d: %s\n", step, property);
    exit(EXIT_FAILURE);
}

static jvmtiError noted(const char *function, jvmtiError error) {
    if (error == JVMTI_ERROR_NONE) printf("call %s\n", function);
    HOLDS(error != JVMTI_ERROR_INTERNAL);
    return error;
}

static void release(void *memory) {
    MUST(Deallocate, memory);
}

// The invariants.

static void check_bits(jint state) {
    jint activity = state & (STATE(RUNNABLE) | STATE(BLOCKED_ON_MONITOR_ENTER) | STATE(WAITING));
    jint length = state & (STATE(WAITING_INDEFINITELY) | STATE(WAITING_WITH_TIMEOUT));
    jint reason = state & (STATE(IN_OBJECT_WAIT) | STATE(PARKED) | STATE(SLEEPING));
    bool waits = state & STATE(WAITING);
    bool bits_are_legal = state & STATE(ALIVE)
                              ? !(state & STATE(TERMINATED)) && __builtin_popcount(activity) == 1 &&
                                    __builtin_popcount(length) == waits &&
                                    __builtin_popcount(reason) <= waits
                              : (state & ~STATE(TERMINATED)) == 0;
    HOLDS(bits_are_legal);
}

static jint state_of(jthread thread) {
    jint state;
    MUST(GetThreadState, thread, &state);
    check_bits(state);
    return state;
}

static bool same_frames(const jvmtiFrameInfo *a, const jvmtiFrameInfo *b, jint count) {
    return count == 0 || memcmp(a, b, count * sizeof *a) == 0;
}

static Stack agreed_stack(jthread thread) {
    Stack stack, tail;
    jint count;
    jvmtiFrameInfo frame;
    jvmtiStackInfo *listed;
    MUST(GetStackTrace, thread, 0, MAX_FRAMES, stack.frames, &stack.count);
    MUST(GetFrameCount, thread, &count);
    HOLDS(count == stack.count);
    for (jint depth = 0; depth < count; depth++) {
        MUST(GetFrameLocation, thread, depth, &frame.method, &frame.location);
        HOLDS(same_frames(&frame, &stack.frames[depth], 1));
    }
    HOLDS(JVMTI(GetFrameLocation, thread, count, &frame.method, &frame.location) ==
          JVMTI_ERROR_NO_MORE_FRAMES);
    MUST(GetThreadListStackTraces, 1, &thread, MAX_FRAMES, &listed);
    check_bits(listed->state);
    HOLDS(listed->frame_count == count && same_frames(listed->frame_buffer, stack.frames, count));
    release(listed);
    if (count == 0) return stack;
    jint wanted = 1 + below(count);
    MUST(GetStackTrace, thread, -wanted, MAX_FRAMES, tail.frames, &tail.count);
    HOLDS(tail.count == wanted && same_frames(tail.frames, stack.frames + count - wanted, wanted));
    return stack;
}

static void check_monitors(jthread thread) {
    jint count, with_depth;
    jobject *owned;
    jvmtiMonitorStackDepthInfo *depths;
    MUST(GetOwnedMonitorInfo, thread, &count, &owned);
    MUST(GetOwnedMonitorStackDepthInfo, thread, &with_depth, &depths);
    HOLDS(count == with_depth);
    release(owned);
    release(depths);
}

static jint progress_of(const Target *target) {
    return JNI(GetIntField, target->worker, JNI(GetFieldID, worker_class, "progress", "I"));
}

static void check_target(const Target *target) {
    jint state = state_of(target->thread);
    printf("state %s %#x\n", JNI(IsVirtualThread, target->thread) ? "virtual" : "platform", state);
    HOLDS((state != 0) == target->started);
    HOLDS(!(state & STATE(SUSPENDED)) == !target->suspended);
    if (!target->suspended) return;
    Stack now = agreed_stack(target->thread);
    bool stands_still = progress_of(target) == target->progress &&
                        now.count == target->stack.count &&
                        same_frames(now.frames, target->stack.frames, now.count);
    HOLDS(stands_still);
    check_monitors(target->thread);
}

// The calls.

static void note_suspended(Target *target) {
    target->suspended = true;
    target->progress = progress_of(target);
    target->stack = agreed_stack(target->thread);
}

static void note_suspension(Target *target, jvmtiError error) {
    if (error == JVMTI_ERROR_THREAD_NOT_ALIVE) {
        HOLDS(!(state_of(target->thread) & STATE(ALIVE)));
    } else {
        HOLDS(error == (target->suspended ? JVMTI_ERROR_THREAD_SUSPENDED : JVMTI_ERROR_NONE));
        if (!target->suspended) note_suspended(target);
    }
}

static void note_resumption(Target *target, jvmtiError error) {
    HOLDS(target->suspended
              ? error == JVMTI_ERROR_NONE
              : error == JVMTI_ERROR_THREAD_NOT_SUSPENDED || error == JVMTI_ERROR_THREAD_NOT_ALIVE);
    target->suspended = false;
}

// Starting takes locks of the class library, which a suspended thread might hold.
static void start(Target *target) {
    for (int i = 0; i < COUNT; i++)
        if (targets[i].suspended) return;
    if (target->started || all_are_suspended) return;
    jclass thread_class = JNI(FindClass, "java/lang/Thread");
    JNI(CallVoidMethod, target->thread, JNI(GetMethodID, thread_class, "start", "()V"));
    HOLDS(!JNI(ExceptionCheck));
    target->started = true;
}

static void suspend(Target *target) {
    note_suspension(target, TRY(SuspendThread, target->thread));
}

static void resume(Target *target) {
    note_resumption(target, TRY(ResumeThread, target->thread));
}

static void change_pair(Target *target) {
    Target *other = &targets[(target - targets + 1 + below(COUNT - 1)) % COUNT];
    jthread pair[] = {target->thread, other->thread};
    jvmtiError errors[2];
    bool suspends = below(3) == 0;
    HOLDS(!(suspends ? TRY(SuspendThreadList, 2, pair, errors)
                     : TRY(ResumeThreadList, 2, pair, errors)));
    (suspends ? note_suspension : note_resumption)(target, errors[0]);
    (suspends ? note_suspension : note_resumption)(other, errors[1]);
}

static void change_all(Target *excepted) {
    jint count = JNI(IsVirtualThread, excepted->thread) && below(2);
    all_are_suspended = below(4) == 0;
    HOLDS(!(all_are_suspended ? TRY(SuspendAllVirtualThreads, count, &excepted->thread)
                              : TRY(ResumeAllVirtualThreads, count, &excepted->thread)));
    for (Target *target = targets; target < targets + COUNT; target++) {
        if (!JNI(IsVirtualThread, target->thread) || (count && target == excepted)) continue;
        if (!all_are_suspended)
            target->suspended = false;
        else if (!target->suspended && state_of(target->thread) & STATE(ALIVE))
            note_suspended(target);
    }
}

static void interrupt(Target *target) {
    TRY(InterruptThread, target->thread);
}

static bool is_in_own_code(const Target *target, jint depth) {
    jclass declaring;
    if (!target->suspended || depth >= target->stack.count) return false;
    MUST(GetMethodDeclaringClass, target->stack.frames[depth].method, &declaring);
    return JNI(IsSameObject, declaring, worker_class);
}

// The class library need not survive having its own frames cut short.
static void redirect(Target *target) {
    if (!target->suspended && state_of(target->thread) & STATE(RUNNABLE)) suspend(target);
    if (!is_in_own_code(target, 0) || !is_in_own_code(target, 1)) return;
    jclass error = JNI(FindClass, "java/lang/Error");
    switch (below(3)) {
    case 0: TRY(PopFrame, target->thread); break;
    case 1: TRY(ForceEarlyReturnVoid, target->thread); break;
    default:
        TRY(StopThread, target->thread,
            JNI(NewObject, error, JNI(GetMethodID, error, "<init>", "()V")));
    }
    // It may take the change at once, and must then stand still again.
    target->stack = agreed_stack(target->thread);
}

static void look_into_frame(Target *target) {
    jint depth = below(8), slot = below(4), number;
    jobject object;
    TRY(GetLocalInt, target->thread, depth, slot, &number);
    TRY(GetLocalObject, target->thread, depth, slot, &object);
    TRY(GetCurrentContendedMonitor, target->thread, &object);
    TRY(NotifyFramePop, target->thread, depth);
    if (TRY(GetLocalInstance, target->thread, depth, &object) || !is_in_own_code(target, depth))
        return;
    HOLDS(JNI(IsSameObject, object, target->worker));
}

static void switch_event(Target *target) {
    static const jvmtiEvent events[] = {JVMTI_EVENT_SINGLE_STEP, JVMTI_EVENT_METHOD_ENTRY};
    TRY(SetEventNotificationMode, below(3) ? JVMTI_DISABLE : JVMTI_ENABLE, events[below(2)],
        target->thread);
}

static void look_at_everything(UNUSED Target *target) {
    jint count;
    jvmtiStackInfo *stacks;
    jvmtiMonitorUsage usage;
    HOLDS(!TRY(GetAllStackTraces, MAX_FRAMES, &stacks, &count));
    for (jint i = 0; i < count; i++)
        check_bits(stacks[i].state);
    release(stacks);
    HOLDS(!TRY(GetObjectMonitorUsage, JNI(GetObjectArrayElement, locks, below(2)), &usage));
    HOLDS(!usage.owner == !usage.entry_count);
    release(usage.waiters);
    release(usage.notify_waiters);
    if (below(4) == 0) TRY(ForceGarbageCollection);
}

static void let_others_run(UNUSED Target *target) {
    if (below(2))
        usleep(below(300));
    else
        sched_yield();
}

static void (*const calls[])(Target *) = {
    start,
    start,
    suspend,
    resume,
    resume,
    change_pair,
    change_all,
    interrupt,
    redirect,
    redirect,
    look_into_frame,
    switch_event,
    look_at_everything,
    let_others_run,
    let_others_run,
};

JNIEXPORT void JNICALL Java_properties_Worker_makeCalls(JNIEnv *env, jclass own, jlong given_seed,
                                                        jobjectArray threads, jobjectArray workers,
                                                        jobjectArray given_locks) {
    jni = env;
    worker_class = own;
    locks = given_locks;
    memcpy(seed, &given_seed, sizeof seed);
    for (int i = 0; i < COUNT; i++)
        targets[i] = (Target){.thread = JNI(GetObjectArrayElement, threads, i),
                              .worker = JNI(GetObjectArrayElement, workers, i)};
    for (int i = 1; i < COUNT; i++)
        start(&targets[i]);
    for (step = 0; step < STEPS; step++) {
        JNI(PushLocalFrame, MAX_FRAMES);
        Target *target = &targets[below(COUNT)];
        calls[below(sizeof calls / sizeof *calls)](target);
        for (int i = 0; i < COUNT; i++)
            check_target(&targets[i]);
        JNI(PopLocalFrame, NULL);
    }
    for (int i = 0; i < COUNT; i++)
        resume(&targets[i]);
}

JNIEXPORT void JNICALL Java_properties_Worker_pinned(JNIEnv *env, jobject worker, jint depth) {
    jmethodID act = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, worker), "act", "(IZ)V");
    if (act) (*env)->CallVoidMethod(env, worker, act, depth, JNI_TRUE);
}

// A call from a callback is one more place at which a thread can be suspended.
static void JNICALL on_entry(jvmtiEnv *env, UNUSED JNIEnv *own_jni, jthread thread,
                             UNUSED jmethodID method) {
    jint count;
    (*env)->GetFrameCount(env, thread, &count);
}

static void JNICALL on_step(jvmtiEnv *env, JNIEnv *own_jni, jthread thread, jmethodID method,
                            UNUSED jlocation location) {
    on_entry(env, own_jni, thread, method);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, UNUSED char *options, UNUSED void *reserved) {
    jvmtiCapabilities all;
    jvmtiEventCallbacks callbacks = {.SingleStep = on_step, .MethodEntry = on_entry};
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    MUST(GetPotentialCapabilities, &all);
    MUST(AddCapabilities, &all);
    MUST(SetEventCallbacks, &callbacks, sizeof callbacks);
    return JNI_OK;
}
