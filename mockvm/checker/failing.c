#include "checker/failing.h"

#include <inttypes.h>

#include "checker/checker.h"
#include "checker/site.h"
#include "jvmti/arguments.h"
#include "jvmti/frame.h"
#include "util/report.h"

static uint64_t allocation_count;

static void *allocate(size_t size) {
    const Call *call = innermost_call();
    if (!call || validator_owns(call->env) ||
        ++allocation_count != checker_options.failing_allocation)
        return malloc(size);
    report("allocation %" PRIu64 " fails, in %s", allocation_count, call->name);
    CallSite site = site_here(call->name);
    site_print(&site, "called");
    return NULL;
}

void fail_an_allocation(void) {
    allocate_for_agent = allocate;
}

void report_unreached_allocation(void) {
    if (allocation_count < checker_options.failing_allocation)
        report("no allocation failed: there were only %" PRIu64, allocation_count);
}
