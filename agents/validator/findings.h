// Reporting mistakes: each kind once for a spot, and then counted.
#pragma once

#include "spots.h"

#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

// Only the first finding of a call is made, since the others mostly follow from it.
PRINTF(3) void finding(AgentCall *call, MistakeKind kind, const char *format, ...);
// With a second place, which may be NULL. `relation` says what was done there.
PRINTF(5)
void related_finding(AgentCall *call, MistakeKind kind, const Spot *related, const char *relation,
                     const char *format, ...);
// For a call that is over. Does nothing if the spot is NULL.
PRINTF(3) void finding_at(Spot *spot, MistakeKind kind, const char *format, ...);
PRINTF(4)
void counted_finding_at(Spot *spot, MistakeKind kind, uint64_t count, const char *format, ...);

// Around a question about a value that may be made up: see Host.suspect.
Finding suspect(AgentCall *call, MistakeKind kind, const char *message);
void acquit(const Finding *suspicion);
