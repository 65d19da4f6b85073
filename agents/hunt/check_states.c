// Oracles of a thread's state.
#include "hunt/helpers.h"

static bool is_one_bit(jint bits) {
    return bits && !(bits & (bits - 1));
}

bool read_state(Round *r) {
    if (JVMTI(GetThreadState, r->thread, &r->state)) return false;
    r->state &= ~(STATE(VENDOR_1) | STATE(VENDOR_2) | STATE(VENDOR_3));
    return true;
}

void check_state_bits(Round *r) {
    jint state = r->state,
         reason = state & (STATE(IN_OBJECT_WAIT) | STATE(PARKED) | STATE(SLEEPING));
    jint activity = state & (STATE(RUNNABLE) | STATE(BLOCKED_ON_MONITOR_ENTER) | STATE(WAITING));
    jint timeout = state & (STATE(WAITING_INDEFINITELY) | STATE(WAITING_WITH_TIMEOUT));
    bool is_alive = state & STATE(ALIVE), waits = state & STATE(WAITING);
    EXPECT(is_alive || !(state & ~STATE(TERMINATED)), "state-modifiers-need-alive",
           "a thread that is not alive has other bits");
    EXPECT(!is_alive || !(state & STATE(TERMINATED)), "state-terminated-excludes-alive",
           "ALIVE comes with TERMINATED");
    EXPECT(!is_alive || is_one_bit(activity), "state-one-activity-bit",
           "not exactly one of RUNNABLE, BLOCKED and WAITING");
    EXPECT(waits ? is_one_bit(timeout) : !timeout, "state-one-timeout-bit",
           "the timeout bits do not go with WAITING");
    EXPECT(!reason || (waits && is_one_bit(reason)), "state-at-most-one-wait-reason",
           "the reasons for waiting do not go with WAITING");
}

// `life` is ALIVE, TERMINATED or, for a thread that was never started, 0.
void check_life(Round *r, int life) {
    EXPECT((r->state & (STATE(ALIVE) | STATE(TERMINATED))) == life, "state-describes-thread",
           "ALIVE or TERMINATED is wrong");
}

void check_started(Round *r) {
    EXPECT(r->state, "state-describes-thread", "a started thread looks new");
}

void check_suspended(Round *r, int is_suspended) {
    bool shows = r->state & STATE(SUSPENDED);
    EXPECT(shows || !is_suspended, "state-suspended-keeps-prior-bits",
           "a suspended thread lacks SUSPENDED");
    EXPECT(!shows || is_suspended, "resume-thread-resumes",
           "a thread that nobody holds shows SUSPENDED");
}

// For a thread that only ever waits in one way. One that sleeps may be parked to do so.
void check_wait(Round *r, int reason, int timeout) {
    jint reasons = reason == STATE(SLEEPING) ? reason | STATE(PARKED) : reason;
    EXPECT(!(r->state & STATE(WAITING)) || ((r->state & reasons) && (r->state & timeout)),
           "state-reports-outer-operation", "the bits are those of another kind of wait");
}

// The thread stands still in its own work, where nothing clears the status.
void check_interrupt(Round *r) {
    if (JVMTI(InterruptThread, r->thread) || !read_state(r)) return;
    EXPECT(r->state & STATE(INTERRUPTED), "interrupt-sets-status",
           "no INTERRUPTED after InterruptThread");
}

// `times` is 1 for a live platform thread, and 0 for a virtual one.
void check_listed(Round *r, int times) {
    jthread *threads = NULL;
    jvmtiStackInfo *stacks = NULL;
    jint count = 0, listed = 0, traced = 0;
    if (JVMTI(GetAllThreads, &count, &threads)) return;
    for (int i = 0; i < count; i++)
        listed += JNI(IsSameObject, threads[i], r->thread);
    FREE(threads);
    EXPECT(listed == times, "all-threads-lists-live", "GetAllThreads lists it wrongly");
    if (JVMTI(GetAllStackTraces, 4, &stacks, &count)) return;
    for (int i = 0; i < count; i++)
        traced += JNI(IsSameObject, stacks[i].thread, r->thread);
    FREE(stacks);
    EXPECT(traced == times, "all-stack-traces-has-platform", "GetAllStackTraces lists it wrongly");
}
