#include "checker/checker.h"

#include "checker/debts.h"
#include "checker/parts.h"

CheckerOptions checker_options;

static const Observer checks = {
    .begin = crossing_begin,
    .end = crossing_end,
    .jni_call = check_jni_call,
    .jni_error = locate_jni_error,
    .jvmti_call = check_jvmti_call,
    .jvmti_error = check_jvmti_error,
    .reference_used = check_reference,
    .global_made = track_global,
    .memory_lent = track_lent_memory,
    .given_back = debt_settle,
};

// Enough to tell where an allocation fails.
static const Observer places = {.begin = crossing_begin, .end = crossing_end};

void checker_install(void) {
    if (!checker_options.enabled && !checker_options.failing_allocation) return;
    observer = checker_options.enabled ? &checks : &places;
    watch_memory();
    if (checker_options.enabled) watch_monitors();
}

int checker_finish(void) {
    report_unreached_allocation();
    report_held_monitors();
    debts_report();
    return findings_sum_up() ? (int)checker_options.exit_status : 0;
}
