// The Local Variable group. What a slot holds is known from the verifier. A LocalVariableTable adds
// where a variable is in scope, and the class of a reference.
#include "jvmti/frame_access.h"
#include "jvmti/functions.h"

enum { SUSPENSION_SINCE_VERSION = 20 };

static jvmtiError get_owner(jthread reference, Thread **thread) {
    TRY(get_live_thread(reference, thread));
    if (settings.spec_version < SUSPENSION_SINCE_VERSION) return JVMTI_ERROR_NONE;
    return require_still(*thread);
}

// NULL if the table has no variable in that slot at the frame's location.
static const LocalEntry *find_variable(const Frame *frame, jint slot) {
    const Code *code = frame->method->code;
    for (uint32_t i = 0; i < code->local_count; i++) {
        const LocalEntry *variable = &code->locals[i];
        if (variable->slot == slot && frame->pc >= variable->start &&
            frame->pc - variable->start < variable->length)
            return variable;
    }
    return NULL;
}

static bool holds_primitive(const Frame *frame, jint slot) {
    Kind kind = frame_slot_kind(frame, slot);
    if (kind != KIND_NONE) return kind != KIND_REFERENCE;
    return slot > 0 && kind_width(frame_slot_kind(frame, slot - 1)) == 2;
}

// As a VM that knows no more than which slots hold references.
static jvmtiError check_primitive_loosely(const Frame *frame, jint slot, Kind kind) {
    if (frame_slot_kind(frame, slot) == KIND_REFERENCE) return JVMTI_ERROR_TYPE_MISMATCH;
    bool fits = holds_primitive(frame, slot) && holds_primitive(frame, slot + kind_width(kind) - 1);
    return fits ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_SLOT;
}

static jvmtiError check_slot(const Frame *frame, jint slot, Kind kind) {
    if (slot < 0 || slot > frame_local_count(frame) - kind_width(kind))
        return JVMTI_ERROR_INVALID_SLOT;
    bool has_table = frame->method->code->has_local_table;
    if (has_table && !find_variable(frame, slot)) return JVMTI_ERROR_INVALID_SLOT;
    if (settings.choices.loose_slot_types && kind != KIND_REFERENCE) {
        TRY(check_primitive_loosely(frame, slot, kind));
        if (!has_table) return JVMTI_ERROR_NONE;
    }
    Kind held = frame_slot_kind(frame, slot);
    if (held == KIND_NONE) return JVMTI_ERROR_INVALID_SLOT;
    return held == kind ? JVMTI_ERROR_NONE : JVMTI_ERROR_TYPE_MISMATCH;
}

static jvmtiError get_local(jthread reference, jint depth, jint slot, Kind kind, Value *value) {
    Thread *thread;
    Frame *frame;
    TRY(get_owner(reference, &thread));
    TRY(get_frame_for(FRAME_READ, thread, depth, &frame));
    TRY(check_slot(frame, slot, kind));
    *value = frame->slots[slot];
    return JVMTI_ERROR_NONE;
}

static jvmtiError set_local(jthread reference, jint depth, jint slot, Kind kind, Value value) {
    Thread *thread;
    Frame *frame;
    TRY(get_owner(reference, &thread));
    TRY(get_frame_for(FRAME_WRITE, thread, depth, &frame));
    TRY(require_reach(settings.choices.virtual_set_local, thread, depth));
    TRY(check_slot(frame, slot, kind));
    const LocalEntry *variable = find_variable(frame, slot);
    if (kind == KIND_REFERENCE && variable &&
        !fits_type(value.ref, variable->descriptor, frame->method))
        return JVMTI_ERROR_TYPE_MISMATCH;
    frame->slots[slot] = value;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalObject(Env *env UNUSED, jthread thread, jint depth, jint slot,
                                jobject *value_ptr) {
    Value value;
    TRY(get_local(thread, depth, slot, KIND_REFERENCE, &value));
    *value_ptr = give_reference(value.ref);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalInstance(Env *env UNUSED, jthread reference, jint depth,
                                  jobject *value_ptr) {
    Thread *thread;
    Frame *frame;
    TRY(get_owner(reference, &thread));
    TRY(get_frame(thread, depth, &frame));
    if ((frame->method->access & ACC_STATIC) || frame_slot_kind(frame, 0) != KIND_REFERENCE)
        return JVMTI_ERROR_INVALID_SLOT;
    *value_ptr = give_reference(frame->slots[0].ref);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalInt(Env *env UNUSED, jthread thread, jint depth, jint slot,
                             jint *value_ptr) {
    Value value;
    TRY(get_local(thread, depth, slot, KIND_INT, &value));
    *value_ptr = value.i;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalLong(Env *env UNUSED, jthread thread, jint depth, jint slot,
                              jlong *value_ptr) {
    Value value;
    TRY(get_local(thread, depth, slot, KIND_LONG, &value));
    *value_ptr = value.j;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalFloat(Env *env UNUSED, jthread thread, jint depth, jint slot,
                               jfloat *value_ptr) {
    Value value;
    TRY(get_local(thread, depth, slot, KIND_FLOAT, &value));
    *value_ptr = value.f;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLocalDouble(Env *env UNUSED, jthread thread, jint depth, jint slot,
                                jdouble *value_ptr) {
    Value value;
    TRY(get_local(thread, depth, slot, KIND_DOUBLE, &value));
    *value_ptr = value.d;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetLocalObject(Env *env UNUSED, jthread thread, jint depth, jint slot,
                                jobject reference) {
    Value value;
    TRY(get_reference_value(reference, &value));
    return set_local(thread, depth, slot, KIND_REFERENCE, value);
}

jvmtiError jvmti_SetLocalInt(Env *env UNUSED, jthread thread, jint depth, jint slot, jint value) {
    return set_local(thread, depth, slot, KIND_INT, INT_VALUE(value));
}

jvmtiError jvmti_SetLocalLong(Env *env UNUSED, jthread thread, jint depth, jint slot, jlong value) {
    return set_local(thread, depth, slot, KIND_LONG, LONG_VALUE(value));
}

jvmtiError jvmti_SetLocalFloat(Env *env UNUSED, jthread thread, jint depth, jint slot,
                               jfloat value) {
    return set_local(thread, depth, slot, KIND_FLOAT, FLOAT_VALUE(value));
}

jvmtiError jvmti_SetLocalDouble(Env *env UNUSED, jthread thread, jint depth, jint slot,
                                jdouble value) {
    return set_local(thread, depth, slot, KIND_DOUBLE, DOUBLE_VALUE(value));
}
