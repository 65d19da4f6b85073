// Describes stack traces without naming the library's frames, which differ from VM to VM.
#ifndef STACKS_TRACES_H
#define STACKS_TRACES_H

#include <string.h>

#include "support/gate.h"

enum { MAX_FRAMES = 128 };

typedef struct {
    jvmtiFrameInfo frames[MAX_FRAMES];
    jint count;
    bool top_moves; // the thread is running, so the location of its top frame changes
} Trace;

static inline jvmtiError take_trace(jthread thread, jint start, jint max, Trace *trace) {
    *trace = (Trace){.count = -1};
    return JVMTI(GetStackTrace, thread, start, max, trace->frames, &trace->count);
}

static inline bool is_dead(const Situation *at) {
    return strcmp(at->state, "new") == 0 || strcmp(at->state, "terminated") == 0;
}

static inline bool take_whole_trace(const Situation *at, Trace *whole) {
    if (!REQUIRE(take_trace(at->thread, 0, MAX_FRAMES, whole))) return false;
    whole->top_moves = strcmp(at->state, "running") == 0 && !at->suspended;
    return true;
}

// Whether the frames are those of the whole trace from depth `start` on: "all" of them, "the top
// 2", "the oldest 1" or "2 within". Otherwise it says where they differ.
static inline Text part_of(const Trace *whole, jint start, const jvmtiFrameInfo *frames,
                           jint count) {
    if (count == 0 && whole->count > 0) return text("empty");
    if (count < 0 || start < 0 || count > whole->count - start)
        return text("%d frames too many", (int)(count - (whole->count - start)));
    bool has_moved = false;
    for (jint i = 0; i < count; i++) {
        const jvmtiFrameInfo *known = &whole->frames[start + i];
        if (frames[i].method != known->method) return text("another method at index %d", (int)i);
        has_moved |= frames[i].location != known->location && !(whole->top_moves && start + i == 0);
    }
    if (has_moved) return text("another location");
    if (count == whole->count) return text("all");
    if (start == 0) return text("the top %d", (int)count);
    return text(start + count == whole->count ? "the oldest %d" : "%d within", (int)count);
}

// For a check that expects every frame: "the frames of the whole trace", or else as `part_of`.
static inline Text compared_with_whole(const Trace *whole, const jvmtiFrameInfo *frames,
                                       jint count) {
    Text part = part_of(whole, 0, frames, count);
    return strcmp(part.s, "all") == 0 ? text("the frames of the whole trace") : part;
}

#endif
