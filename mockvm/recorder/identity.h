// Who a thread is to a recording. A carrier and its passenger each have their own identity, and
// nothing is copied between them, so whatever is true of a virtual thread travels with it.
#pragma once

#include "threads/thread.h"

// What a chunk describes once, and events then name by its key.
typedef struct {
    int64_t key;
    uint64_t epoch; // of the last chunk that has described it
} Described;

// Counts the chunks, from 1.
extern uint64_t recording_epoch;

typedef struct GroupIdentity {
    Described constant;
    struct GroupIdentity *parent;
    Symbol name;
} GroupIdentity;

// It outlives its thread, which a later event may still name: as a monitor's previous owner, say.
typedef struct Identity {
    Described constant;
    int64_t java_id;
    char *name;
    GroupIdentity *group;
    struct Identity *parent;
    bool is_virtual, is_excluded;
} Identity;

// NULL for NULL, and for a thread that is still building its own object and so has no name.
Identity *identity_of(Thread *thread);
// That of the passenger while one is mounted, and otherwise that of the platform thread.
Identity *current_identity(void);
// For a thread that starts itself.
void identity_set_parent(Thread *thread, Identity *parent);
