#include "checker/site.h"

#include <inttypes.h>
#include <stdio.h>

#include "checker/symbols.h"
#include "jvmti/names.h"
#include "runtime/members.h"
#include "threads/thread.h"

void site_describe_thread(CallSite *site) {
    bool entered = sched_enter_vm();
    const Thread *self = thread_current();
    char *name = self && self->object ? thread_name(self) : NULL;
    if (name)
        snprintf(site->thread, TITLE_SIZE, "%sthread #%" PRId64 " \"%s\"",
                 self->is_virtual ? "virtual " : "", thread_id(self), name);
    else
        snprintf(site->thread, TITLE_SIZE, "a thread that is no Java thread");
    free(name);
    if (self && self->context.top)
        snprintf(site->java_method, TITLE_SIZE, "%s", method_title(self->context.top->method));
    if (entered) sched_leave_vm();
}

CallSite site_here(const char *function) {
    const Thread *self = thread_current();
    CallSite site = {.function = function, .event = self ? event_name(self->at_event) : NULL};
    site_describe_thread(&site);
    validator_trace(&site);
    return site;
}

void site_print(const CallSite *site, const char *verb) {
    fprintf(stderr, "    %s on %s", verb, site->thread);
    if (site->event) fprintf(stderr, ", during %s", site->event);
    fputc('\n', stderr);
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        const CodePlace *frame = code_place(site->frames[depth]);
        fprintf(stderr, "    at %s (%s+0x%" PRIxPTR ")\n", frame->function ? frame->function : "?",
                frame->file, frame->offset);
    }
    if (*site->java_method) fprintf(stderr, "    in Java method %s\n", site->java_method);
}

bool site_has_name(const CallSite *site, const char *name) {
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        const CodePlace *frame = code_place(site->frames[depth]);
        if (frame->function && strcmp(frame->function, name) == 0) return true;
        const char *slash = strrchr(frame->file, '/');
        if (strcmp(slash ? slash + 1 : frame->file, name) == 0) return true;
    }
    return strcmp(site->function, name) == 0;
}
