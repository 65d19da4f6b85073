// The checks of invariants fire. This file has them on, however the rest of the mock was built.
#ifndef CHECK_INVARIANTS
#define CHECK_INVARIANTS
#endif

#include <signal.h>

#include "check.h"
#include "sched/sched.h"

enum { ABORTED = 42 };

static void exit_as_aborted(UNUSED int signal_number) {
    _Exit(ABORTED);
}

static void start(void) {
    signal(SIGABRT, exit_as_aborted);
    sched_start(&(SchedOptions){.seed = 1, .grace_nanos = 60000 * NANOS_PER_MILLI});
}

static void holder_may_pause(void) {
    start();
    UNDISTURBED(ASSERT_BATON());
    ASSERT_MAY_PAUSE();
    sched_stop();
}

static void native_code_has_no_baton(void) {
    start();
    sched_leave_vm();
    ASSERT_BATON();
}

static void undisturbed_code_may_not_pause(void) {
    start();
    UNDISTURBED(ASSERT_MAY_PAUSE());
}

int main(void) {
    SCENARIO(holder_may_pause, 0);
    SCENARIO(native_code_has_no_baton, ABORTED);
    SCENARIO(undisturbed_code_may_not_pause, ABORTED);
    return 0;
}
