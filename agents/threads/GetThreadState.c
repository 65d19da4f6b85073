// Prints the state in each situation. The rules that hold for any state are tested on all of these
// samples but printed once, so that one defect of a VM does not come out a hundred times more.
#include <string.h>

#include "support/gate.h"

#define BIT(name) JVMTI_THREAD_STATE_##name

enum {
    ACTIVITIES = BIT(RUNNABLE) | BIT(BLOCKED_ON_MONITOR_ENTER) | BIT(WAITING),
    TIMEOUTS = BIT(WAITING_INDEFINITELY) | BIT(WAITING_WITH_TIMEOUT),
    REASONS = BIT(IN_OBJECT_WAIT) | BIT(PARKED) | BIT(SLEEPING),
    MODIFIERS = BIT(SUSPENDED) | BIT(INTERRUPTED) | BIT(IN_NATIVE),
    VENDOR_BITS = BIT(VENDOR_1) | BIT(VENDOR_2) | BIT(VENDOR_3),
    DEFINED = BIT(ALIVE) | BIT(TERMINATED) | ACTIVITIES | TIMEOUTS | REASONS | MODIFIERS |
        VENDOR_BITS,
};

static struct {
    const char *id;
    Text verdict;
} invariants[16];

// Keeps the first state that breaks the invariant.
static void test(const char *id, bool holds, jint state) {
    int i = 0;
    while (invariants[i].id && strcmp(invariants[i].id, id) != 0)
        i++;
    if (!invariants[i].id) invariants[i].verdict = text("holds");
    invariants[i].id = id;
    if (!holds && strcmp(invariants[i].verdict.s, "holds") == 0)
        invariants[i].verdict = text("broken by %s", state_names(state).s);
}

static int bits(jint state, jint mask) {
    return __builtin_popcount((unsigned)(state & mask));
}

static void test_bits(jint state) {
    bool alive = state & BIT(ALIVE);
    bool waiting = alive && (state & BIT(WAITING));
    test("one-activity-bit", bits(state, ACTIVITIES) == alive, state);
    test("one-timeout-bit", bits(state, TIMEOUTS) == waiting, state);
    test("at-most-one-wait-reason", bits(state, REASONS) <= waiting, state);
    test("sleeping-is-timed", !(state & BIT(SLEEPING)) || (state & BIT(WAITING_WITH_TIMEOUT)),
         state);
    test("modifiers-need-alive", alive || !(state & MODIFIERS), state);
    test("terminated-excludes-alive", !alive || !(state & BIT(TERMINATED)), state);
    test("reserved-bits-zero", !(state & ~DEFINED), state);
}

static void test_java_state(JNIEnv *jni, jthread thread, jint state) {
#define JAVA_STATE(name)                           \
    {                                              \
        #name, JVMTI_JAVA_LANG_THREAD_STATE_##name \
    }
    static const struct {
        const char *name;
        jint bits;
    } java_states[] = {JAVA_STATE(NEW),     JAVA_STATE(TERMINATED), JAVA_STATE(RUNNABLE),
                       JAVA_STATE(BLOCKED), JAVA_STATE(WAITING),    JAVA_STATE(TIMED_WAITING)};
    jmethodID get_state =
        JNI(GetMethodID, JNI(GetObjectClass, thread), "getState", "()Ljava/lang/Thread$State;");
    jobject java_state = get_state ? JNI(CallObjectMethod, thread, get_state) : NULL;
    if (!no_exception(jni)) return;
    Text name = to_string(jni, java_state);
    bool agrees = false;
    for (int i = 0; i < COUNT_OF(java_states); i++)
        if (strcmp(java_states[i].name, name.s) == 0)
            agrees = java_states[i].bits == (state & JVMTI_JAVA_LANG_THREAD_STATE_MASK);
    test("maps-to-java-state", agrees, state);
}

static void probe(JNIEnv *jni, const Situation *at) {
    jint state = -1;
    if (!CHECK("state", JVMTI(GetThreadState, at->thread, &state), "%s", state_names(state).s))
        return;
    test_bits(state);
    // Thread.getState may wait for a lock that a suspended thread owns.
    if (!at->suspended && at->kind != KIND_CARRIER) test_java_state(jni, at->subject, state);
}

NATIVE(void, GetThreadState_reportInvariants) {
    for (int i = 0; invariants[i].id; i++)
        OBSERVE(ID("every-sample/%s", invariants[i].id), "%s", invariants[i].verdict.s);
}

NATIVE(void, GetThreadState_checkArguments) {
    jint state = -1;
    CHECK("main/without-vendor-bits", JVMTI(GetThreadState, NULL, &state), "0x%x",
          (unsigned)(state & ~VENDOR_BITS));
    CHECK_ERROR("not-a-thread", JVMTI(GetThreadState, klass, &state));
    CHECK_ERROR("null-result", JVMTI(GetThreadState, NULL, NULL));
}

ON_LOAD {
    use_situations(probe, NULL);
}
