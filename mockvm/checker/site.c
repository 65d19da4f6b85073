#include "checker/site.h"

#include <execinfo.h>
#include <inttypes.h>
#include <stdio.h>

#include "jvmti/names.h"
#include "runtime/members.h"

// Room for the VM's own frames, which lie above the agent's.
enum { BACKTRACE_DEPTH = 24 + SITE_DEPTH };

// A crossing pins its thread, so the innermost one belongs to the pthread.
static _Thread_local Crossing *innermost;

void crossing_begin(Crossing *crossing) {
    crossing->outer = innermost;
    innermost = crossing;
}

void crossing_end(const Crossing *crossing) {
    innermost = crossing->outer;
}

const Crossing *innermost_crossing(void) {
    return innermost;
}

Symbol thread_title(const Thread *thread) {
    if (!thread || !thread->object) return symbol("a thread that is no Java thread");
    char *name = thread_name(thread);
    Symbol title = symbol_format("%sthread #%" PRId64 " \"%s\"",
                                 thread->is_virtual ? "virtual " : "", thread_id(thread), name);
    free(name);
    return title;
}

// Whether native code's frames begin here: at the place, or with no place where the VM's end.
static bool begins_frames(void *const *call, const void *place) {
    return place ? *call == place : code_place(call[-1])->is_vm && !code_place(*call)->is_vm;
}

// They end where the VM called the native code.
static void find_frames(Site *site, const void *place) {
    void *calls[BACKTRACE_DEPTH];
    int count = backtrace(calls, BACKTRACE_DEPTH), at = 1;
    for (int i = 0; i < count; i++)
        calls[i] = (void *)((uintptr_t)calls[i] - 1);
    while (at < count && !begins_frames(&calls[at], place))
        at++;
    if (at >= count && place) site->frames[0] = code_place(place);
    for (int depth = 0; at < count && depth < SITE_DEPTH; at++) {
        const CodePlace *frame = code_place(calls[at]);
        if (frame->is_vm) break;
        site->frames[depth++] = frame;
    }
}

Site site_here(void) {
    const Thread *self = thread_current();
    Site site = {.call = innermost ? innermost->name : "the invocation interface",
                 .thread = thread_title(self),
                 .event = self ? event_name(self->at_event) : NULL,
                 .method = self && self->context.top ? self->context.top->method : NULL};
    find_frames(&site, innermost ? innermost->place : NULL);
    return site;
}

void site_print(const Site *site, const char *verb) {
    fprintf(stderr, "    %s on %s", verb, site->thread);
    if (site->event) fprintf(stderr, ", during %s", site->event);
    fputc('\n', stderr);
    if (!site->frames[0])
        fputs("    at a tail call; -fno-optimize-sibling-calls keeps its place\n", stderr);
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        const CodePlace *frame = site->frames[depth];
        fprintf(stderr, "    at %s (%s+0x%" PRIxPTR ")\n", frame->function ? frame->function : "?",
                frame->file, frame->offset);
    }
    if (site->method) fprintf(stderr, "    in Java method %s\n", method_title(site->method));
}

bool site_has_name(const Site *site, const char *name) {
    for (int depth = 0; depth < SITE_DEPTH && site->frames[depth]; depth++) {
        const CodePlace *frame = site->frames[depth];
        if (frame->function && strcmp(frame->function, name) == 0) return true;
        if (strcmp(basename(frame->file), name) == 0) return true;
    }
    return strcmp(site->call, name) == 0;
}
