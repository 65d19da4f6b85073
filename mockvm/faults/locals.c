// Faults in the Local Variable group. Its ten typed functions are wrapped once, and a fault is a
// filter that each call passes through.
#include "faults/fault.h"
#include "jvmti/frame_access.h"

typedef struct Access {
    Env *env;
    jthread thread;
    jint depth, slot;
    Kind kind;
    bool writes;
    jvalue value;
    jvmtiError (*perform)(struct Access *access);
    int filters_passed;
} Access;

typedef jvmtiError Filter(Access *access);

static Filter *filters[FAULT_COUNT];
static int filter_count;
static Bodies unfiltered;

static jvmtiError proceed(Access *access) {
    if (access->filters_passed == filter_count) return access->perform(access);
    return filters[access->filters_passed++](access);
}

#define EACH_TYPE(X)                      \
    X(Object, jobject, l, KIND_REFERENCE) \
    X(Int, jint, i, KIND_INT)             \
    X(Long, jlong, j, KIND_LONG)          \
    X(Float, jfloat, f, KIND_FLOAT)       \
    X(Double, jdouble, d, KIND_DOUBLE)

#define ACCESSORS(Type, type, member, kind)                                                       \
    static jvmtiError read_##type(Access *at) {                                                   \
        return unfiltered.GetLocal##Type(at->env, at->thread, at->depth, at->slot,                \
                                         &at->value.member);                                      \
    }                                                                                             \
    static jvmtiError write_##type(Access *at) {                                                  \
        return unfiltered.SetLocal##Type(at->env, at->thread, at->depth, at->slot,                \
                                         at->value.member);                                       \
    }                                                                                             \
    static jvmtiError get_##type(Env *env, jthread thread, jint depth, jint slot,                 \
                                 __typeof__(type) *value) {                                       \
        Access access = {env, thread, depth, slot, kind, false, {.j = 0}, read_##type, 0};        \
        TRY(proceed(&access));                                                                    \
        *value = access.value.member;                                                             \
        return JVMTI_ERROR_NONE;                                                                  \
    }                                                                                             \
    static jvmtiError set_##type(Env *env, jthread thread, jint depth, jint slot, type value) {   \
        return proceed(                                                                           \
            &(Access){env, thread, depth, slot, kind, true, {.member = value}, write_##type, 0}); \
    }
EACH_TYPE(ACCESSORS)

static void add_filter(Filter *filter) {
    filters[filter_count++] = filter;
    if (filter_count > 1) return;
    unfiltered = jvmti_bodies;
#define WRAP(Type, type, member, kind)        \
    jvmti_bodies.GetLocal##Type = get_##type; \
    jvmti_bodies.SetLocal##Type = set_##type;
    EACH_TYPE(WRAP)
}

// The frame of an access, if the slot is in its range.
static Frame *frame_with_slot(const Access *access) {
    const Thread *thread = live_thread(access->thread);
    Frame *frame;
    if (!thread || get_java_frame(thread, access->depth, &frame)) return NULL;
    int last_slot = frame_local_count(frame) - kind_width(access->kind);
    return access->slot >= 0 && access->slot <= last_slot ? frame : NULL;
}

// Bits pass between primitives. Between a primitive and a reference, a read gives zero and a write
// is dropped.
static jvmtiError move_bits(Access *access, Frame *frame) {
    Kind held = frame_slot_kind(frame, access->slot);
    if (held == KIND_NONE || held == KIND_REFERENCE || access->kind == KIND_REFERENCE)
        return JVMTI_ERROR_NONE;
    bool is_wide = kind_width(held) == 2 && kind_width(access->kind) == 2;
    size_t size = is_wide ? sizeof(jlong) : sizeof(jint);
    if (access->writes) {
        memcpy(&frame->slots[access->slot], &access->value, size);
    } else {
        memcpy(&access->value, &frame->slots[access->slot], size);
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_only_range(Access *access) {
    jvmtiError error = proceed(access);
    if (error != JVMTI_ERROR_TYPE_MISMATCH && error != JVMTI_ERROR_INVALID_SLOT) return error;
    Frame *frame = frame_with_slot(access);
    return frame && !frame->method->code->has_local_table ? move_bits(access, frame) : error;
}

INSTALL(get_local_vars) {
    add_filter(check_only_range);
}

static void use_thread_unchecked(jthread thread) {
    if (!thread) fault_crash("a NULL thread is dereferenced before it is taken for the caller");
}

static jvmtiError access_unchecked(Access *access) {
    use_thread_unchecked(access->thread);
    return proceed(access);
}

static jvmtiError get_instance_unchecked(Env *env, jthread thread, jint depth, jobject *value) {
    use_thread_unchecked(thread);
    return BELOW(null_thread_crash).GetLocalInstance(env, thread, depth, value);
}

static jvmtiError notify_unchecked(Env *env, jthread thread, jint depth) {
    use_thread_unchecked(thread);
    return BELOW(null_thread_crash).NotifyFramePop(env, thread, depth);
}

INSTALL(null_thread_crash) {
    add_filter(access_unchecked);
    jvmti_bodies.GetLocalInstance = get_instance_unchecked;
    jvmti_bodies.NotifyFramePop = notify_unchecked;
}

static jvmtiError access_paused(Access *access) {
    Thread *paused = begin_pause(access->thread);
    return end_pause(paused, proceed(access));
}

static jvmtiError get_instance_paused(Env *env, jthread thread, jint depth, jobject *value) {
    Thread *paused = begin_pause(thread);
    return end_pause(paused, BELOW(locals_unsuspended).GetLocalInstance(env, thread, depth, value));
}

INSTALL(locals_unsuspended) {
    add_filter(access_paused);
    jvmti_bodies.GetLocalInstance = get_instance_paused;
}

static jvmtiError overflow_range_check(Access *access) {
    jvmtiError error = proceed(access);
    bool overflows = access->slot == INT32_MAX && kind_width(access->kind) == 2;
    if (overflows && error == JVMTI_ERROR_INVALID_SLOT)
        fault_crash("the second slot of a long or a double overflows, and so seems in range");
    return error;
}

INSTALL(wide_slot_overflow) {
    add_filter(overflow_range_check);
}

static jvmtiError check_only_last_slot(Access *access) {
    jvmtiError error = proceed(access);
    bool seems_in_range = access->slot == -1 && kind_width(access->kind) == 2;
    if (seems_in_range && error == JVMTI_ERROR_INVALID_SLOT)
        fault_crash("only the second slot of a long or a double is checked, and the first is -1");
    return error;
}

INSTALL(wide_slot_underflow) {
    add_filter(check_only_last_slot);
}

static jvmtiError ignore_scope(Access *access) {
    jvmtiError error = proceed(access);
    Frame *frame = error == JVMTI_ERROR_INVALID_SLOT ? frame_with_slot(access) : NULL;
    return frame && frame->method->code->has_local_table ? move_bits(access, frame) : error;
}

INSTALL(scope_ignored) {
    add_filter(ignore_scope);
}

static jvmtiError store_any_object(Access *access) {
    jvmtiError error = proceed(access);
    if (error != JVMTI_ERROR_TYPE_MISMATCH || !access->writes || access->kind != KIND_REFERENCE)
        return error;
    Frame *frame = frame_with_slot(access);
    if (!frame || frame_slot_kind(frame, access->slot) != KIND_REFERENCE) return error;
    return get_reference_value(access->value.l, &frame->slots[access->slot]);
}

INSTALL(local_object_unchecked) {
    add_filter(store_any_object);
}

static jvmtiError access_newer_frame(Access *access) {
    TRY(count_yield_frames(access->thread, &access->depth));
    return proceed(access);
}

static jvmtiError get_newer_instance(Env *env, jthread thread, jint depth, jobject *value) {
    TRY(count_yield_frames(thread, &depth));
    return BELOW(unmounted_depth_shifted).GetLocalInstance(env, thread, depth, value);
}

static jvmtiError notify_newer_frame(Env *env, jthread thread, jint depth) {
    TRY(count_yield_frames(thread, &depth));
    return BELOW(unmounted_depth_shifted).NotifyFramePop(env, thread, depth);
}

INSTALL(unmounted_depth_shifted) {
    add_filter(access_newer_frame);
    jvmti_bodies.GetLocalInstance = get_newer_instance;
    jvmti_bodies.NotifyFramePop = notify_newer_frame;
}
