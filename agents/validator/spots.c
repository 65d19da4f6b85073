#include "spots.h"

#include <string.h>
#include <unwind.h>

#include "asking.h"
#include "libraries.h"

// Recursion can make any number of stacks. Past this many, a spot has only its innermost frame.
enum { MOST_SPOTS = 1 << 14, ALWAYS_WALKED = 64, WALK_PERIOD = 256 };

Spot *_Atomic oldest_spot;

static Registry spots;

typedef struct {
    CallSite *site;
    int depth;
} Walk;

// Native code's frames lie between the validator's frames for the call and those for the
// activation.
static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
    Walk *walk = data;
    uintptr_t next_instruction = _Unwind_GetIP(context);
    if (!next_instruction) return _URC_END_OF_STACK;
    const void *address = (void *)(next_instruction - 1);
    if (is_own_code(address)) return walk->depth ? _URC_END_OF_STACK : _URC_NO_REASON;
    walk->site->frames[walk->depth++] = address;
    return walk->depth == SITE_DEPTH ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void validator_trace(CallSite *site) {
    _Unwind_Backtrace(add_frame, &(Walk){site, 0});
}

static void find_frames(const AgentCall *call, CallSite *site) {
    // A tail call leaves no frame, and returns straight to the validator.
    if (!call->place || is_own_code(call->place)) {
        site->frames[0] = call->activation ? call->activation->entry : NULL;
        return;
    }
    if (spots.count < MOST_SPOTS) validator_trace(site);
    if (site->frames[0] == call->place) return;
    memset((void *)site->frames, 0, sizeof site->frames);
    site->frames[0] = call->place;
}

static const void *mix(const void *key, uintptr_t more) {
    return (void *)(uintptr_t)(scatter(key) + more);
}

static void enlist(Spot *spot) {
    static Spot *_Atomic youngest;
    Spot *before = atomic_exchange(&youngest, spot);
    *(before ? &before->younger : &oldest_spot) = spot;
}

static Spot *walk_to_spot(AgentCall *call, bool is_mistake) {
    CallSite site = {.function = call->function};
    find_frames(call, &site);
    const void *key = mix(call->function, is_mistake);
    for (int depth = 0; depth < SITE_DEPTH; depth++)
        key = mix(key, (uintptr_t)site.frames[depth]);
    Spot *spot = registry_find(&spots, key);
    if (spot) return spot;

    spot = new_record(sizeof *spot);
    spot->site = site;
    spot->site.event = call->activation ? call->activation->event : NULL;
    if (validator_host.describe_thread)
        validator_host.describe_thread(&spot->site);
    else
        ask_about_thread(call, &spot->site);
    registry_add(&spots, &spot->registered, key);
    // Of two threads that have raced here, both take the record that hides the other.
    enlist(spot);
    return registry_find(&spots, key);
}

// Calls look alike if they are made by one instruction, under one entry and at one depth of the
// stack. The depth tells apart most callers of an agent's own wrapper.
static RecentSpot *recent_spot(const AgentCall *call, bool is_mistake) {
    const Activation *activation = call->activation;
    uintptr_t context = activation ? (uintptr_t)activation->entry * 3 +
                                         (((uintptr_t)activation - (uintptr_t)call) << 24)
                                   : 0;
    const void *key = mix((void *)((uintptr_t)call->function * 5 + context),
                          (uintptr_t)call->place * 2 + is_mistake);
    RecentSpot *recent =
        &call->caller->recent_spots[scatter(key) % COUNT_OF(call->caller->recent_spots)];
    if (recent->key != (uintptr_t)key) *recent = (RecentSpot){.key = (uintptr_t)key};
    return recent;
}

static Spot *sampled_spot(AgentCall *call, bool is_mistake) {
    RecentSpot *recent = recent_spot(call, is_mistake);
    call->opens_occasion = recent->occasion != call->caller->occasion;
    recent->occasion = call->caller->occasion;
    uint32_t calls = recent->calls++;
    if (calls >= ALWAYS_WALKED && calls % WALK_PERIOD && !validator_host.reports_all_leftovers)
        return recent->spot;
    return recent->spot = walk_to_spot(call, is_mistake);
}

Spot *spot_of(AgentCall *call) {
    if (!call->spot && !call->is_silent) call->spot = sampled_spot(call, false);
    return call->spot;
}

Spot *spot_of_mistake(AgentCall *call) {
    return call->is_silent ? NULL : sampled_spot(call, true);
}
