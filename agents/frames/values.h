// The functions that come in one form for each type, behind one signature.
#ifndef FRAMES_VALUES_H
#define FRAMES_VALUES_H

#include <string.h>

#include "support/gate.h"

// Before this version, PopFrame takes only a suspended thread, and so never the caller.
enum { POP_OWN_FRAME_SINCE = 13 };

typedef enum { INT, LONG, FLOAT, DOUBLE, OBJECT, VOID } Type; // VOID only as a result

// As the functions' names end.
static inline const char *type_name(Type type) {
    return (const char *[]){"Int", "Long", "Float", "Double", "Object", "Void"}[type];
}

// Where `inner` and `outer` have a local of the type.
static inline jint slot_of(Type type) {
    return (jint[]){SLOT_INT, SLOT_LONG, SLOT_FLOAT, SLOT_DOUBLE, SLOT_OBJECT, -1}[type];
}

typedef struct {
    jvmtiEnv *env;
    jthread thread;
    jint depth;
} Frame;

// Passes NULL on if `value` is NULL.
static inline jvmtiError get_local(Frame frame, jint slot, Type type, jvalue *value) {
#define GET(function) CALL(frame.env, function, frame.thread, frame.depth, slot, (void *)value)
    switch (type) {
    case INT: return GET(GetLocalInt);
    case LONG: return GET(GetLocalLong);
    case FLOAT: return GET(GetLocalFloat);
    case DOUBLE: return GET(GetLocalDouble);
    default: return GET(GetLocalObject);
    }
#undef GET
}

// Prints no value: what a lenient VM finds in a wrong slot can differ from run to run.
static inline void read_wrongly(const char *name, Frame frame, jint slot, Type type) {
    jvalue value = {0};
    CHECK_ERROR(ID("%s/GetLocal%s", name, type_name(type)), get_local(frame, slot, type, &value));
}

static inline jvmtiError set_local(Frame frame, jint slot, Type type, jvalue value) {
#define SET(function, member) \
    CALL(frame.env, function, frame.thread, frame.depth, slot, value.member)
    switch (type) {
    case INT: return SET(SetLocalInt, i);
    case LONG: return SET(SetLocalLong, j);
    case FLOAT: return SET(SetLocalFloat, f);
    case DOUBLE: return SET(SetLocalDouble, d);
    default: return SET(SetLocalObject, l);
    }
#undef SET
}

static inline jvmtiError force_return(jvmtiEnv *env, jthread thread, Type type, jvalue value) {
    switch (type) {
    case INT: return CALL(env, ForceEarlyReturnInt, thread, value.i);
    case LONG: return CALL(env, ForceEarlyReturnLong, thread, value.j);
    case FLOAT: return CALL(env, ForceEarlyReturnFloat, thread, value.f);
    case DOUBLE: return CALL(env, ForceEarlyReturnDouble, thread, value.d);
    case OBJECT: return CALL(env, ForceEarlyReturnObject, thread, value.l);
    default: return CALL(env, ForceEarlyReturnVoid, thread);
    }
}

// A value that no fixture has of itself, and that needs all of the type's bits.
static inline jvalue new_value(JNIEnv *jni, Type type) {
    switch (type) {
    case INT: return (jvalue){.i = -2023406815};
    case LONG: return (jvalue){.j = -8690466096661279831};
    case FLOAT: return (jvalue){.f = 8388607.5F};
    case DOUBLE: return (jvalue){.d = -4503599627370495.5};
    case OBJECT: return (jvalue){.l = JNI(NewStringUTF, "new-object")};
    default: return (jvalue){.j = 0};
    }
}

// A VM that reads the wrong slot can leak a pointer, which differs from run to run. No fixture has
// a long in the range where Linux maps libraries and stacks, or in the first 4 GiB but for its
// lowest pages, where a VM with compressed references keeps its own.
static inline bool is_address(jlong value) {
    return (value >= (jlong)1 << 46 && value < (jlong)1 << 48) ||
           (value >= (jlong)1 << 16 && value < (jlong)1 << 32);
}

static inline Text value_text(JNIEnv *jni, Type type, jvalue value) {
    switch (type) {
    case INT: return text("%d", (int)value.i);
    case LONG: return is_address(value.j) ? text("an address") : text("%lld", (long long)value.j);
    case FLOAT: return text("%.9g", value.f);
    case DOUBLE: return text("%.17g", value.d);
    case OBJECT: return object_name(jni, value.l);
    default: return text("void");
    }
}

// The value of a local, or the error.
static inline Text local_text(JNIEnv *jni, Frame frame, jint slot, Type type) {
    jvalue value = {0};
    jvmtiError error = get_local(frame, slot, type, &value);
    if (error) return error_name(error);
    Text result = value_text(jni, type, value);
    if (type == OBJECT) JNI(DeleteLocalRef, value.l);
    return result;
}

static inline bool same(const char *first, const char *second) {
    return strcmp(first, second) == 0;
}

#endif
