// Oracles of stacks. All but check_trace are for a thread that stands still.
#include "hunt/helpers.h"

// Reads the stack into the Round. Gives its size, or -1 if it cannot be had whole.
jint read_stack(Round *r) {
    jint count = 0;
    jvmtiError error = JVMTI(GetStackTrace, r->thread, 0, MAX_FRAMES, r->frames, &count);
    return error || count == MAX_FRAMES ? -1 : count;
}

// A method gets a new id when a redefinition makes it obsolete, so that can differ.
static bool are_same(const jvmtiFrameInfo *some, const jvmtiFrameInfo *others, jint count) {
    for (int i = 0; i < count; i++)
        if (some[i].location != others[i].location ||
            (some[i].method != others[i].method && !redefines))
            return false;
    return true;
}

void check_stack(Round *r) {
    jint size = read_stack(r), count = 0;
    if (size < 0 || JVMTI(GetFrameCount, r->thread, &count)) return;
    EXPECT(count == size, "stack-views-agree", "GetFrameCount differs from GetStackTrace");
    for (int depth = 0; depth < size; depth += 1 + depth / 8)
        EXPECT(pick_frame(r, depth) && are_same(&r->frame, r->frames + depth, 1),
               "stack-views-agree", "GetFrameLocation differs from GetStackTrace");
    EXPECT(!pick_frame(r, size), "stack-views-agree", "GetFrameLocation has a frame more");
}

void check_window(Round *r, int from_bottom) {
    jint size = read_stack(r), count = 0;
    if (size <= 0) return;
    jint start = below(size), limit = below(6),
         wanted = size - start < limit ? size - start : limit;
    jvmtiFrameInfo part[MAX_FRAMES] = {0};
    jvmtiError error =
        JVMTI(GetStackTrace, r->thread, from_bottom ? start - size : start, limit, part, &count);
    EXPECT(!part[limit].method, "stack-trace-window", "frames are written past the buffer");
    EXPECT(!error && count == wanted && are_same(part, r->frames + start, count),
           "stack-trace-window", "a part of the trace differs from the whole");
}

// A list of one takes another path through some VMs, so the caller comes along now and then.
void check_stack_list(Round *r) {
    jint size = read_stack(r), limit = below(2) ? MAX_FRAMES : below(6);
    jthread list[2] = {r->thread};
    jvmtiStackInfo *stacks = NULL;
    if (size < 0 || JVMTI(GetCurrentThread, &list[1])) return;
    if (JVMTI(GetThreadListStackTraces, 1 + below(2), list, limit, &stacks)) return;
    bool is_its_own = JNI(IsSameObject, stacks->thread, r->thread);
    bool agrees = stacks->frame_count == (size < limit ? size : limit) &&
                  are_same(stacks->frame_buffer, r->frames, stacks->frame_count);
    FREE(stacks);
    EXPECT(is_its_own, "stack-list-follows-list", "the entry names another thread");
    EXPECT(agrees, "stack-views-agree", "GetThreadListStackTraces differs from GetStackTrace");
}

void check_stands_still(Round *r) {
    jvmtiFrameInfo before[MAX_FRAMES];
    jint size = read_stack(r);
    if (size < 0) return;
    memcpy(before, r->frames, sizeof before);
    usleep(below(300));
    jint later = read_stack(r);
    EXPECT(later < 0 || (later == size && are_same(before, r->frames, size)),
           "suspend-thread-suspends", "the stack of a suspended thread changes");
}

// Wherever a lasting target is, its stack has the one frame that does the laps.
void check_trace(Round *r) {
    jint size = read_stack(r), found = 0;
    jclass target = static_object(r, "TARGET", "Ljava/lang/Class;");
    jmethodID run = JNI(GetMethodID, target, "run", "()V");
    for (int i = 0; i < size; i++)
        found += r->frames[i].method == run;
    EXPECT(size < 0 || found == 1, "stack-trace-lists-frames", "the trace is not the thread's own");
}

typedef struct {
    Round *r;
    jint size;
    jlong tag;
    bool lacks_id, is_misplaced;
} Roots;

static jint JNICALL on_root(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                            jlong class_tag UNUSED, jlong referrer_class_tag UNUSED,
                            jlong size UNUSED, jlong *tag UNUSED, jlong *referrer_tag UNUSED,
                            jint length UNUSED, void *data) {
    Roots *roots = data;
    const jvmtiHeapReferenceInfoStackLocal *local = info ? &info->stack_local : NULL;
    if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL && local && local->method == roots->r->method) {
        bool is_there = local->depth >= 0 && local->depth < roots->size &&
                        roots->r->frames[local->depth].method == local->method;
        roots->lacks_id |= local->thread_id == 0;
        roots->is_misplaced |= local->thread_tag == roots->tag && !is_there;
    }
    return JVMTI_VISIT_OBJECTS;
}

// Only of the picked method, since frames that the stack functions hide may have roots too.
void check_roots(Round *r) {
    Roots roots = {r, read_stack(r), .tag = 1000 + r->index};
    jvmtiHeapCallbacks table = {.heap_reference_callback = on_root};
    if (roots.size < 0 || JVMTI(SetTag, r->thread, roots.tag)) return;
    jvmtiError error = JVMTI(FollowReferences, 0, NULL, NULL, &table, &roots);
    if (JVMTI(SetTag, r->thread, 0) || error) return;
    EXPECT(!roots.lacks_id, "heap-roots-name-their-frame", "a stack root has no thread id");
    EXPECT(!roots.is_misplaced, "heap-roots-name-their-frame",
           "a stack root's depth differs from GetStackTrace");
}
