// One check spans both threads, so that a deadlock between them costs one time limit.
#include "support/gate.h"
#include "suspension/ways.h"

static EventLog story;

NATIVE(jboolean, SuspendSelfInList_beginCheck) {
    return check_begin("story");
}

NATIVE(void, SuspendSelfInList_suspend, jthread first, jthread caller, jthread last) {
    const jthread list[] = {first, caller, last};
    jvmtiError results[] = {JVMTI_ERROR_INTERNAL, JVMTI_ERROR_INTERNAL, JVMTI_ERROR_INTERNAL};
    jvmtiError error = JVMTI(SuspendThreadList, COUNT_OF(list), list, results);
    log_add(&story, "returns %s with %s %s %s", error_name(error).s, error_name(results[0]).s,
            error_name(results[1]).s, error_name(results[2]).s);
}

NATIVE(void, SuspendSelfInList_resumeAndReport, jthread first, jthread caller, jthread last) {
    WAIT_UNTIL(is_suspended(caller) || log_count(&story) > 0);
    let_others_run();
    log_add(&story, "caller %s", suspension(caller).s);
    JVMTI(ResumeThread, caller);
    log_await(&story, 2);
    log_add(&story, "others %s %s", suspension(first).s, suspension(last).s);
    JVMTI(ResumeThread, first);
    JVMTI(ResumeThread, last);
    check_result("%s", log_take(&story).s);
}

ON_LOAD {
    NEED(.can_suspend = 1);
}
