#include "findings.h"

#include <stdarg.h>
#include <stdio.h>

// The second limit keeps a host's record of its suspicions from growing without end.
enum { MESSAGE_SIZE = 512, MOST_SUSPICIONS = 1 << 16 };

Host validator_host;

const char *const mistake_names[] = {
#define KIND(constant, name, duty) name,
#include "kinds.def"
#undef KIND
};

static void make(Spot *spot, Finding found, const char *format, va_list arguments) {
    if (!spot) return;
    uint64_t before = atomic_fetch_add(&spot->mistakes[found.kind], found.count);
    if (before) {
        // At each doubling, so that a crash leaves a count of the right size.
        bool has_doubled = (before & (before + 1)) == 0;
        if (has_doubled && validator_host.recount)
            validator_host.recount(&spot->site, found.kind, before + 1);
        return;
    }
    char message[MESSAGE_SIZE];
    (void)vsnprintf(message, sizeof message, format, arguments);
    found.site = &spot->site;
    found.message = message;
    validator_host.report(&found);
}

#define MAKE(spot, ...)                                        \
    do {                                                       \
        va_list arguments;                                     \
        va_start(arguments, format);                           \
        make(spot, (Finding){__VA_ARGS__}, format, arguments); \
        va_end(arguments);                                     \
    } while (0)

static Spot *spot_of_first_mistake(AgentCall *call) {
    if (call->is_faulted) return NULL;
    call->is_faulted = true;
    return spot_of_mistake(call);
}

void finding(AgentCall *call, MistakeKind kind, const char *format, ...) {
    MAKE(spot_of_first_mistake(call), .kind = kind, .count = 1);
}

void related_finding(AgentCall *call, MistakeKind kind, const Spot *related, const char *relation,
                     const char *format, ...) {
    MAKE(spot_of_first_mistake(call), .kind = kind, .count = 1,
         .related = related ? &related->site : NULL, .relation = relation);
}

void finding_at(Spot *spot, MistakeKind kind, const char *format, ...) {
    MAKE(spot, .kind = kind, .count = 1);
}

void counted_finding_at(Spot *spot, MistakeKind kind, uint64_t count, const char *format, ...) {
    MAKE(spot, .kind = kind, .count = count);
}

Finding suspect(AgentCall *call, MistakeKind kind, const char *message) {
    static atomic_uint suspicions;
    if (!validator_host.suspect || call->is_silent || suspicions >= MOST_SUSPICIONS)
        return (Finding){0};
    suspicions++;
    Finding suspicion = {kind, &spot_of(call)->site, message, .count = 1};
    validator_host.suspect(&suspicion);
    return suspicion;
}

void acquit(const Finding *suspicion) {
    if (suspicion->site) validator_host.acquit(suspicion);
}

void validator_recount(void) {
    for (Spot *spot = oldest_spot; spot && validator_host.recount; spot = spot->younger)
        for (MistakeKind kind = 0; kind < MISTAKE_KINDS; kind++)
            if (spot->mistakes[kind] > 1)
                validator_host.recount(&spot->site, kind, spot->mistakes[kind]);
}

void validator_report(const char *function, const void *place, MistakeKind kind,
                      const char *message) {
    AgentCall call;
    call_open(&call, function, place);
    finding(&call, kind, "%s", message);
    call_close(&call);
}
