// Each thread's local references and their frames. A record outlives its reference, so that a stale
// one can be told from one that never was.
#pragma once

#include "types.h"

typedef struct {
    uint64_t frame_serial;
    uint32_t frame_index;
    uint8_t type, weight;
    bool is_deleted;
} LocalRecord;

// `pushed_at` is NULL for the frame of an activation.
void local_frame_push(Caller *caller, jint capacity, Spot *pushed_at);
LocalRecord *add_local(Caller *caller, jobject reference);
void local_deleted(Caller *caller, LocalRecord *local);

static inline bool local_is_live(const Caller *caller, const LocalRecord *local) {
    return !local->is_deleted && local->frame_index < caller->frame_count &&
           caller->frames[local->frame_index].serial == local->frame_serial;
}

// `weight` is how much it counts towards piling up: 0 or 1.
static inline void local_made(Caller *caller, jobject reference, ObjectType type, int weight) {
    if (!reference) return;
    LocalRecord *local = table_find(&caller->locals, reference);
    // If it is live, code that the validator does not follow has deleted it in between.
    if (local && local->weight && local_is_live(caller, local)) local_deleted(caller, local);
    if (!local) local = add_local(caller, reference);
    LocalFrame *frame = &caller->frames[caller->frame_count - 1];
    *local = (LocalRecord){frame->serial, caller->frame_count - 1, type, weight, false};
    frame->room -= weight;
}

typedef enum { KNOWN_NOWHERE, STALE_ELSEWHERE, LIVE_ELSEWHERE } Whereabouts;
Whereabouts local_elsewhere(const Caller *asker, jobject reference);

// The results of a call.
void gives_local(AgentCall *call, jobject reference, ObjectType type);
// `stride` is the distance between two of them, in bytes.
void gives_locals(AgentCall *call, const jobject *first, jint count, size_t stride);
void capacity_ensured(const AgentCall *call, jint capacity);
