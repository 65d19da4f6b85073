#include "libjvm/attach_listener.h"

#include "jvmti/environment.h"
#include "libjvm/services.h"
#include "runtime/exceptions.h"
#include "runtime/intrinsic_arguments.h"
#include "threads/suspension.h"
#include "threads/wait.h"
#include "util/report.h"

#define LOAD_EXCEPTION "com/sun/tools/attach/AgentLoadException"

typedef struct {
    Agent *agent;
    Link link;       // in `queue`
    bool is_awaited; // by a Java thread, which takes the outcome; otherwise a timer has made it
    bool is_served;
    AgentStart outcome;
} AttachRequest;

typedef struct {
    AttachRequest request;
    int64_t time;
    Timer timer;
} Appointment;

static List queue;
static Vector appointments;
static Thread *listener; // NULL until it runs

static void serve(AttachRequest *request) {
    request->outcome = agent_attach(request->agent, listener);
    request->is_served = true;
    if (request->is_awaited) {
        announce_change();
    } else if (request->outcome.failure) {
        report("%s", request->outcome.failure);
        free(request->outcome.failure);
    }
}

static void listen_for_requests(Thread *self, UNUSED void *data) {
    static const Obstacle idle = {"awaits", "an agent to attach", NULL};
    listener = self;
    announce_change();
    while (jvmti_phase == JVMTI_PHASE_LIVE) {
        Link *link = list_take(&queue);
        if (link) {
            serve(CONTAINER_OF(link, AttachRequest, link));
        } else {
            self->obstacle = &idle;
            sched_block(FOREVER);
            self->obstacle = NULL;
        }
        thread_checkpoint(self);
    }
    listener = NULL;
}

static void start_listener(void) {
    static bool started;
    if (!started) start_service("Attach Listener", listen_for_requests, NULL);
    started = true;
}

static void submit(AttachRequest *request) {
    list_append(&queue, &request->link);
    if (listener)
        sched_wake(listener->task);
    else
        start_listener();
}

void attach_at(int64_t time, Agent *agent) {
    Appointment appointment = {.request.agent = agent, .time = time};
    vector_push(&appointments, must_copy(&appointment, sizeof appointment));
}

static void keep_appointment(Timer *timer) {
    submit(&CONTAINER_OF(timer, Appointment, timer)->request);
}

void set_attach_timers(void) {
    FOR_EACH(Appointment, each, &appointments) {
        timer_set(&each->timer, each->time, keep_appointment);
    }
}

// On a JDK the caller is reading a socket. So here too it looks runnable, keeps its carrier, and
// ignores interrupts. Loop on a condition around this.
static void await_listener(Context *context) {
    Thread *self = thread_of_context(context);
    self->obstacle = &(Obstacle){"awaits", "the Attach Listener", NULL};
    block_until_change();
    self->obstacle = NULL;
    thread_checkpoint(self);
}

static Value connect_to_listener(Context *context, UNUSED Value *arguments) {
    start_listener();
    while (!listener && jvmti_phase == JVMTI_PHASE_LIVE)
        await_listener(context);
    return VOID_VALUE;
}

static Value attach_and_wait(Context *context, Agent *agent) {
    AttachRequest request = {.agent = agent, .is_awaited = true};
    submit(&request);
    while (!request.is_served)
        await_listener(context);
    // The Java side throws for an Agent_OnAttach that has run and failed.
    if (request.outcome.failure && request.outcome.entry_result == JNI_OK) {
        throw_new(context, LOAD_EXCEPTION, "Failed to load agent library: %s",
                  request.outcome.failure);
    }
    free(request.outcome.failure);
    return INT_VALUE(request.outcome.entry_result);
}

static Value load_agent(Context *context, Value *arguments) {
    if (jvmti_phase != JVMTI_PHASE_LIVE) {
        throw_new(context, LOAD_EXCEPTION, "an agent can attach only in the live phase");
        return VOID_VALUE;
    }
    char *name = require_text(context, arguments[0]);
    char *options = name ? require_text(context, arguments[2]) : NULL;
    Agent *agent = options ? agent_create(name, arguments[1].i, options) : NULL;
    free(name);
    free(options);
    return agent ? attach_and_wait(context, agent) : VOID_VALUE;
}

const IntrinsicEntry attach_intrinsics[] = {
    {"jdk/internal/vm/SelfAttachment", "startListener", connect_to_listener},
    {"jdk/internal/vm/SelfAttachment", "loadAgent", load_agent},
    {0},
};
