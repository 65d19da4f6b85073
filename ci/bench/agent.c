// The benchmarks' agent. It only takes the capability for virtual threads, until Crowd or Lists
// asks it to time some calls.
#include "ci/bench/agent.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { BULK_ROUNDS = 5, WALK_ROUNDS = 3, SINGLE_ROUNDS = 100000, MAX_FRAMES = 8 };

jvmtiEnv *jvmti;

void must(jvmtiError error, const char *function) {
    if (error == JVMTI_ERROR_NONE) return;
    (void)fprintf(stderr, "%s gave error %d\n", function, error);
    _Exit(EXIT_FAILURE);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    static const jvmtiCapabilities wanted = {.can_support_virtual_threads = 1};
    MUST(AddCapabilities, &wanted);
    return JNI_OK;
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void print_seconds(const char *name, double seconds) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%s %.9f %ld\n", name, seconds, usage.ru_maxrss);
    (void)fflush(stdout);
}

static void print_sample(const char *name, double start) {
    print_seconds(name, now() - start);
}

static void time_bulk_calls(void) {
    for (int round = 0; round < BULK_ROUNDS; round++) {
        double start = now();
        MUST(SuspendAllVirtualThreads, 0, NULL);
        print_sample("SuspendAllVirtualThreads", start);
        start = now();
        MUST(ResumeAllVirtualThreads, 0, NULL);
        print_sample("ResumeAllVirtualThreads", start);
    }
}

static void time_single_calls(jthread thread) {
    double start = now();
    for (int round = 0; round < SINGLE_ROUNDS; round++) {
        jint state, count;
        jvmtiFrameInfo frames[MAX_FRAMES];
        MUST(SuspendThread, thread);
        MUST(GetThreadState, thread, &state);
        MUST(GetStackTrace, thread, 0, MAX_FRAMES, frames, &count);
        MUST(ResumeThread, thread);
    }
    print_sample("one-thread", start);
}

static jint JNICALL follow(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                           jlong class_tag, jlong referrer_class_tag, jlong size, jlong *tag,
                           jlong *referrer_tag, jint length, void *data) {
    (void)kind, (void)info, (void)class_tag, (void)referrer_class_tag, (void)size, (void)tag;
    (void)referrer_tag, (void)length, (void)data;
    return JVMTI_VISIT_OBJECTS;
}

static void time_heap_walks(void) {
    const jvmtiHeapCallbacks callbacks = {.heap_reference_callback = follow};
    for (int round = 0; round < WALK_ROUNDS; round++) {
        double start = now();
        MUST(FollowReferences, 0, NULL, NULL, &callbacks, NULL);
        print_sample("FollowReferences", start);
    }
}

JNIEXPORT void JNICALL Java_Crowd_timeCalls(JNIEnv *jni, jclass crowd, jthread first,
                                            jthread middle, jthread last) {
    (void)jni, (void)crowd;
    static const jvmtiCapabilities wanted = {.can_suspend = 1, .can_tag_objects = 1};
    MUST(AddCapabilities, &wanted);
    time_single_calls(first);
    time_single_calls(middle);
    time_single_calls(last);
    time_bulk_calls();
    time_heap_walks();
}
