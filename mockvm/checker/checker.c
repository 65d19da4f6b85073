#include "checker/checker.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "checker/failing.h"
#include "checker/findings.h"
#include "checker/site.h"
#include "jni/jni_env.h"
#include "jvmti/environment.h"

CheckerOptions checker_options;

static pid_t checked_process;

// What the process must end with in place of a success, or 0. A child that native code has forked
// inherits the exit handler, but the findings are not its own.
static int status_for_findings(void) {
    if (getpid() != checked_process || !findings_exist()) return 0;
    return checker_options.has_exit_status ? (int)checker_options.exit_status : EXIT_FAILURE;
}

// The program's own status is known only once exit is called: native code may call it at any time,
// and an embedder goes on after DestroyJavaVM. So an exit handler has the last word.
#ifdef __GLIBC__
static void fail_after_findings(int status, UNUSED void *unused) {
    // The parent sees only the low byte of a status. glibc lets a handler call exit again: it runs
    // the remaining handlers, flushes the streams and ends with the new status.
    if ((status & UINT8_MAX) == 0 && status_for_findings()) exit(status_for_findings());
}
#else
// musl tells no handler the status, so a failure of the program's own is replaced too.
__attribute__((destructor)) static void fail_after_findings(void) {
    if (!status_for_findings()) return;
    (void)fflush(NULL);
    _exit(status_for_findings());
}
#endif

static void watch_exit(void) {
    // Unlike one of atexit, this handler outlives a dlclose, so libjvm.so must stay loaded.
    Dl_info library;
    if (dladdr(&checked_process, &library))
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    checked_process = getpid();
#ifdef __GLIBC__
    on_exit(fail_after_findings, NULL);
#endif
}

static void *wrap_entry(const char *name, void *entry) {
    return validator_wrap_entry(name, entry, NULL);
}

static void locate_jni_error(const char *function) {
    CallSite site = site_here(function);
    site_print(&site, "called");
}

void checker_install(JavaVM *vm) {
    if (checker_options.failing_allocation) fail_an_allocation();
    if (!checker_options.enabled) return;
    validator_host = (Host){.report = print_finding,
                            .describe_thread = site_describe_thread,
                            .judges_all_code = true,
                            .reports_all_leftovers = true,
                            .has_unique_handles = true};
    native_watch = (NativeWatch){wrap_entry, locate_jni_error};
    // The validator calls the VM as native code does.
    sched_leave_vm();
    validator_java_vm(vm);
    sched_enter_vm();
    // The validator's environment listens to bindings, and is not looking for a JDK's method.
    FOR_EACH(Env, env, &environments) env->hooks_used = UINT64_MAX;
    watch_exit();
}

JavaVM *checker_java_vm(JavaVM *vm) {
    return checker_options.enabled ? validator_java_vm(vm) : vm;
}

void checker_thread_attached(JavaVM *vm) {
    if (checker_options.enabled) validator_thread_attached(vm);
}

int checker_finish(void) {
    report_unreached_allocation();
    if (checker_options.enabled) validator_finish();
    return findings_sum_up() ? (int)checker_options.exit_status : 0;
}
