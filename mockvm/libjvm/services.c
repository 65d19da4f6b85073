#include "libjvm/services.h"

#include <signal.h>

#include "jvmti/events.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/settings.h"
#include "sched/clock.h"
#include "threads/life.h"

typedef struct {
    const char *thread_name;
    void (*job)(Thread *self, void *data);
    void *data;
} Service;

static void run_service(void *argument) {
    Service service = *(Service *)argument;
    free(argument);
    if (jvmti_phase != JVMTI_PHASE_LIVE) return;
    Thread *self = thread_attach_bare();
    Object *group = static_value(library_field(library.thread_group, "SYSTEM", GROUP_TYPE))->ref;
    if (thread_attach_object(self, service.thread_name, group, true)) {
        thread_announce(self);
        service.job(self, service.data);
    }
    if (self->context.exception) print_exception(&self->context);
    thread_detach(self);
}

void start_service(const char *thread_name, void (*job)(Thread *self, void *data), void *data) {
    sched_spawn(run_service, must_copy(&(Service){thread_name, job, data}, sizeof(Service)));
}

// With the choice quit-signals-throttled, SIGQUIT is ignored until this virtual time.
static int64_t next_dump_time;

static void dump(Thread *self, UNUSED void *data) {
    enum { QUIET_MILLIS = 200 };
    if (settings.choices.quit_signals_throttled && clock_now() < next_dump_time) return;
    print_threads();
    FOR_EACH_LISTENER(env, JVMTI_EVENT_DATA_DUMP_REQUEST, NULL) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_DATA_DUMP_REQUEST);
        DELIVER(&to, env, DataDumpRequest);
    }
    next_dump_time = clock_after(millis_to_nanos(QUIET_MILLIS));
}

static void start_dump(void) {
    start_service("Signal Dispatcher", dump, NULL);
}

static void on_quit(UNUSED int number) {
    sched_call_soon(start_dump);
}

void serve_quit_signal(void) {
    sigaction(SIGQUIT, &(struct sigaction){.sa_handler = on_quit, .sa_flags = SA_RESTART}, NULL);
}
