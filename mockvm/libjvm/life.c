#include "libjvm/life.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "checker/checker.h"
#include "faults/faults.h"
#include "jvmti/phases.h"
#include "libjvm/agents.h"
#include "libjvm/attach_listener.h"
#include "libjvm/home.h"
#include "libjvm/options.h"
#include "libjvm/services.h"
#include "recorder/recorder.h"
#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/intrinsics.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/properties.h"
#include "threads/life.h"
#include "util/report.h"

enum { EXIT_STEP_LIMIT = 4 };

static JavaVM *java_vm;
static Thread *ender;
static atomic_bool ended;

bool vm_has_ended(void) {
    return ended;
}

static void stop_tasks(void) {
    ended = true;
    sched_stop();
}

static void end_vm(Thread *self) {
    // An agent that exits from VMDeath or Agent_OnUnload is not called again.
    if (ender == self) return;
    // The first thread to come here decides the exit status.
    while (ender)
        sched_block(FOREVER);
    ender = self;
    jvmti_enter_dead_phase(self);
    agents_unload(java_vm);
    recorder_catch_up();
    int verdict = checker_finish();
    stop_tasks();
    if (verdict) exit_at_once(verdict);
}

static Value halt(Context *context, Value *arguments) {
    end_vm(thread_of_context(context));
    exit_at_once(arguments[0].i);
}

static const IntrinsicEntry intrinsics[] = {{"jdk/internal/vm/VM", "halt", halt}, {0}};

void vm_shut_down(Thread *self) {
    Context *context = &self->context;
    await_last_thread();
    take_exception(context);
    // A program that has not loaded Runtime has no shutdown hooks, and agents would see it load.
    Class *runtime = find_loaded_class(&boot_loader, symbol("java/lang/Runtime"));
    if (runtime && initialize_class(context, runtime)) {
        call_method(context, library_method(runtime, "runShutdownHooks", "()V"), NULL);
    }
    if (context->exception) print_exception(context);
    end_vm(self);
}

static void report_step_limit(void) {
    report("the step limit of %" PRIu64 " is reached", sched_options.step_limit);
    print_threads();
    exit_at_once(EXIT_STEP_LIMIT);
}

static bool open_class_library(void) {
    char *path = home_path("lib/classes.jar");
    bool opened = class_path_add(&boot_class_path, path) == PATH_JAR;
    if (!opened) report("cannot read the class library %s", path);
    free(path);
    if (appended_boot_class_path) class_path_add_all(&boot_class_path, appended_boot_class_path);
    return opened;
}

// Agents may have changed the property, and what they have added to the search comes after it.
static void open_class_path(void) {
    Vector added = application_class_path.entries;
    application_class_path.entries = (Vector){0};
    class_path_add_all(&application_class_path, property_get("java.class.path"));
    FOR_EACH(void, entry, &added) vector_push(&application_class_path.entries, entry);
    vector_clear(&added);
}

static bool start_main_thread(void) {
    jvmti_enter_primordial_phase();
    Thread *self = thread_attach_bare();
    Context *context = &self->context;
    library_load(context);
    jvmti_enter_early_start_phase(self);
    if (!thread_attach_object(self, "main", NULL, false) || !application_loader(context)) {
        report("the class library does not start");
        print_exception(context);
        return false;
    }
    jvmti_enter_start_phase(self);
    jvmti_enter_live_phase(self);
    thread_announce(self);
    serve_quit_signal();
    set_attach_timers();
    return true;
}

jint vm_start(JavaVM *vm, const JavaVMInitArgs *arguments) {
    java_vm = vm;
    if (!options_take(arguments)) return JNI_EINVAL;
    set_default_properties();
    if (!open_class_library()) return JNI_ERR;

    sched_options.on_stuck = report_deadlock;
    sched_options.on_step_limit = report_step_limit;
    sched_start(&sched_options);
    threads_install();
    jni_install(vm);
    faults_install();
    checker_install(vm);
    register_intrinsics(intrinsics);
    register_intrinsics(attach_intrinsics);

    if (recorder_start(sched_options.seed) && agents_load(vm)) {
        open_class_path();
        if (start_main_thread()) return JNI_OK;
    }
    jvmti_fail_to_start();
    agents_unload(vm);
    stop_tasks();
    return JNI_ERR;
}
