#include "support/leftovers.h"

#include <malloc.h>
#include <stdint.h>

// The VM's other threads allocate too. But a leak shows in every round, so one round without
// growth acquits.
enum { CALLS_IN_ROUND = 64, MOST_ROUNDS = 200, SMALLEST_BLOCK = 16, LOCAL_REFERENCES = 16 };

// Its successor mallinfo2 is missing before glibc 2.33, and a count that wraps does no harm here.
// musl has neither, so only references are counted there.
static unsigned count_bytes(void) {
#ifndef __GLIBC__
    return 0;
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return (unsigned)mallinfo().uordblks;
#pragma GCC diagnostic pop
#endif
}

// Valgrind holds freed blocks back and counts them as in use, so growth proves nothing there.
static bool are_freed_blocks_held_back(void) {
    volatile uintptr_t addresses[2];
    for (int i = 0; i < 2; i++) {
        void *block = malloc(SMALLEST_BLOCK);
        addresses[i] = (uintptr_t)block;
        free(block);
    }
    return addresses[0] != addresses[1];
}

static jint JNICALL count_root(jvmtiHeapReferenceKind kind,
                               const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                               jlong from_class_tag UNUSED, jlong size UNUSED, jlong *tag UNUSED,
                               jlong *from_tag UNUSED, jint length UNUSED, void *count) {
    *(jint *)count += kind == JVMTI_HEAP_REFERENCE_JNI_GLOBAL;
    return 0;
}

static jint count_references(void) {
    jint count = 0;
    const jvmtiHeapCallbacks callbacks = {.heap_reference_callback = count_root};
    REQUIRE(JVMTI(FollowReferences, 0, NULL, NULL, &callbacks, &count));
    return count;
}

// A local reference may stay after an error, and takes memory until its frame is popped.
static void begin_round(JNIEnv *jni, Leftovers *left) {
    if (!left->has_shown_no_references) left->references = count_references();
    left->bytes = count_bytes();
    JNI(PushLocalFrame, LOCAL_REFERENCES);
}

static void end_round(JNIEnv *jni, Leftovers *left) {
    JNI(PopLocalFrame, NULL);
    left->has_shown_no_memory |=
        (int)(count_bytes() - left->bytes) < CALLS_IN_ROUND * SMALLEST_BLOCK ||
        are_freed_blocks_held_back();
    if (!left->has_shown_no_references)
        left->has_shown_no_references = count_references() - left->references < CALLS_IN_ROUND;
}

static const char *outcome_of(const Leftovers *left) {
    if (left->error == JVMTI_ERROR_NONE) return "NONE";
    if (left->has_shown_no_memory && left->has_shown_no_references)
        return "an error, and nothing is left";
    if (left->calls < MOST_ROUNDS * CALLS_IN_ROUND) return NULL;
    return left->has_shown_no_references ? "an error, and memory is left"
                                         : "an error, and a global reference is left";
}

bool is_call_due(JNIEnv *jni, Leftovers *left) {
    if (!left->is_open) return false;
    bool is_between_rounds = left->calls % CALLS_IN_ROUND == 0;
    if (left->calls > 0 && (is_between_rounds || left->error == JVMTI_ERROR_NONE)) {
        end_round(jni, left);
        const char *outcome = outcome_of(left);
        if (outcome) return !check_result("%s", outcome);
    }
    if (is_between_rounds) begin_round(jni, left);
    left->calls++;
    return true;
}
