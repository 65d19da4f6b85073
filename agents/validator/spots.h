// A *spot* is a call site with the counts that the validator keeps for it. There is one for each
// function and native stack.
#pragma once

#include "caller.h"

// How many calls' results a spot must have lost for that to count as a leak.
enum { LOST_CALLS = 8 };

// What a spot has been given and has not given back. Only leaks.c counts these, at the end.
typedef struct {
    uint64_t things, occasions;
    uint32_t lost_calls[LOST_CALLS], lost_count; // the numbers of the first few
    uint8_t asset;
} Balance;

struct Spot {
    Registered registered;
    Spot *_Atomic younger;
    CallSite site;
    _Atomic uint64_t mistakes[MISTAKE_KINDS];
    atomic_bool has_given_back;
    Balance balance;
};

// All of them, linked by `younger`.
extern Spot *_Atomic oldest_spot;

// Walking the native stack takes longer than most calls do. So after the first calls that look
// alike, only a sample is walked, and the others count towards the spot that was found last.
Spot *spot_of(AgentCall *call);
// The same for a call that has made a mistake. It has a spot apart from the good calls, so that
// the thread and the event are those of the mistake.
Spot *spot_of_mistake(AgentCall *call);
