// How a fault is written. Its INSTALL block puts its own functions into jvmti_bodies or
// fault_points, and they reach what was there before through BELOW, so faults can be combined:
//
//     static jvmtiError count_one_more(Env *env, jthread thread, jint *count) {
//         TRY(BELOW(extra_frame).GetFrameCount(env, thread, count));
//         ++*count;
//         return JVMTI_ERROR_NONE;
//     }
//
//     INSTALL(extra_frame) {
//         jvmti_bodies.GetFrameCount = count_one_more;
//     }
#pragma once

#include "jvmti/functions.h"
#include "threads/fault_points.h"

enum {
#define FAULT(symbol, ...) FAULT_##symbol,
#include "faults/faults.def"
#undef FAULT
    FAULT_COUNT
};

#define INSTALL(symbol) void install_##symbol(void)
#define FAULT(symbol, ...) INSTALL(symbol);
#include "faults/faults.def"
#undef FAULT

// The functions and the points as they were before each fault was installed.
extern Bodies bodies_below[FAULT_COUNT];
extern FaultPoints points_below[FAULT_COUNT];
#define BELOW(symbol) bodies_below[FAULT_##symbol]
#define POINTS_BELOW(symbol) points_below[FAULT_##symbol]

// The mock mounts and unmounts in C. A VM that does so in Java has frames for it, and must hide
// them.
enum { HIDDEN_FRAMES = 1, YIELD_FRAMES = 3 };

// The live thread that an argument names, where NULL means the caller; NULL for a bad argument.
Thread *live_thread(jthread reference);

static inline bool is_unmounted(const Thread *thread) {
    return thread && thread->is_virtual && thread->mount == UNMOUNTED;
}

static inline bool is_in_transition(const Thread *thread) {
    return thread && (thread->mount == MOUNTING || thread->mount == UNMOUNTING);
}

// The depth that a walk reaches if it counts the frames in which an unmounted thread yielded.
// OPAQUE_FRAME if it ends in one of those.
jvmtiError count_yield_frames(jthread reference, jint *depth);

// Lets one call take a thread for suspended. Nothing else runs during the call, so the flag alone
// makes the pause. The first gives NULL if none is needed; the second passes the result on.
Thread *begin_pause(jthread reference);
jvmtiError end_pause(Thread *paused, jvmtiError result);

// Both print the reason first. A crash is a SIGSEGV. A hang stops every thread, as a lock of the VM
// would in the end, so that it is reported as a deadlock at once.
_Noreturn void fault_crash(const char *why);
_Noreturn void fault_hang(const char *why);
