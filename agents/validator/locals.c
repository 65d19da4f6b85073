#include "locals.h"

#include <stdlib.h>
#include <string.h>

#include "findings.h"

// The specifications promise room for 16 references, and every VM gives far more. So a frame is
// reported only when it is this far past what was reserved. Of a list only the first few count: one
// long list is no pile, and many lists are.
enum { PILE = 512, COUNTED_IN_LIST = 8, MOST_STALE = 1 << 16, FIRST_FRAMES = 16 };

void local_frame_push(Caller *caller, jint capacity, Spot *pushed_at) {
    if (caller->frame_count == caller->frame_capacity) {
        pthread_rwlock_wrlock(&caller->lock);
        LocalFrame *old = caller->frames;
        caller->frame_capacity = old ? 2 * caller->frame_capacity : FIRST_FRAMES;
        caller->frames = new_record(caller->frame_capacity * sizeof *old);
        if (old) memcpy(caller->frames, old, caller->frame_count * sizeof *old);
        free(old);
        pthread_rwlock_unlock(&caller->lock);
    }
    caller->frames[caller->frame_count++] =
        (LocalFrame){++caller->frame_serial, (int64_t)capacity + PILE, pushed_at};
}

// Only a VM that never uses a handle again fills the table with stale ones.
static void forget_stale_locals(Caller *caller) {
    Table old = caller->locals;
    caller->locals = (Table){0};
    size_t cursor = 0;
    const void *key;
    for (const LocalRecord *local; (local = table_next(&old, &cursor, &key));)
        if (local_is_live(caller, local))
            *(LocalRecord *)table_put(&caller->locals, key, sizeof *local) = *local;
    free(old.slots);
}

LocalRecord *add_local(Caller *caller, jobject reference) {
    pthread_rwlock_wrlock(&caller->lock);
    size_t count = caller->locals.count;
    if (count >= MOST_STALE && (count & (count - 1)) == 0) forget_stale_locals(caller);
    LocalRecord *local = table_put(&caller->locals, reference, sizeof *local);
    pthread_rwlock_unlock(&caller->lock);
    return local;
}

void local_deleted(Caller *caller, LocalRecord *local) {
    local->is_deleted = true;
    caller->frames[local->frame_index].room += local->weight;
}

Whereabouts local_elsewhere(const Caller *asker, jobject reference) {
    Whereabouts found = KNOWN_NOWHERE;
    for (Caller *other = all_callers; other && found != LIVE_ELSEWHERE; other = other->next) {
        if (other == asker) continue;
        pthread_rwlock_rdlock(&other->lock);
        const LocalRecord *local = table_find(&other->locals, reference);
        if (local) found = local_is_live(other, local) ? LIVE_ELSEWHERE : STALE_ELSEWHERE;
        pthread_rwlock_unlock(&other->lock);
    }
    return found;
}

static void check_pile(AgentCall *call) {
    LocalFrame *frame = &call->caller->frames[call->caller->frame_count - 1];
    if (frame->room >= 0) return;
    frame->room += PILE;
    finding(call, LOCAL_PILEUP,
            "the frame holds over %d more local references than were reserved; delete them, or "
            "push and pop a frame",
            PILE);
}

void gives_local(AgentCall *call, jobject reference, ObjectType type) {
    if (!call->activation) return;
    local_made(call->caller, reference, type, 1);
    check_pile(call);
}

void gives_locals(AgentCall *call, const jobject *first, jint count, size_t stride) {
    if (!call->activation || !first) return;
    for (jint i = 0; i < count; i++)
        local_made(call->caller, *(const jobject *)((const char *)first + i * stride), ANY_OBJECT,
                   i < COUNTED_IN_LIST);
    check_pile(call);
}

void capacity_ensured(const AgentCall *call, jint capacity) {
    if (!call->activation) return;
    LocalFrame *frame = &call->caller->frames[call->caller->frame_count - 1];
    if (frame->room < (int64_t)capacity + PILE) frame->room = (int64_t)capacity + PILE;
}
