// Direct buffers. One that Java allocates keeps its bytes in an array, as objects never move.
#include "jni/entry.h"
#include "jni/natives.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "runtime/members.h"

static Class *buffer_class(Context *context) {
    return library_class(context, "java/nio/ByteBuffer");
}

static Value *buffer_field(Context *context, Object *buffer, const char *name, const char *type) {
    return field_value(library_field(buffer_class(context), name, type), buffer);
}

static jbyte *buffer_address(Context *context, Object *buffer) {
    Object *bytes = buffer_field(context, buffer, "bytes", "[B")->ref;
    return bytes ? ELEMENTS(jbyte, bytes) : buffer_field(context, buffer, "address", "J")->pointer;
}

static jobject JNICALL NewDirectByteBuffer(JNIEnv *env, void *address, jlong capacity) {
    ENTER(env);
    if (capacity < 0 || capacity > INT32_MAX) {
        throw_new(call->context, "java/lang/IllegalArgumentException",
                  "a buffer cannot have the capacity %lld", (long long)capacity);
        return NULL;
    }
    jobject created = give_instance(call, buffer_class(call->context));
    Object *buffer = dereference(created);
    if (!buffer) return NULL;
    buffer_field(call->context, buffer, "address", "J")->pointer = address;
    buffer_field(call->context, buffer, "capacity", "I")->i = (jint)capacity;
    buffer_field(call->context, buffer, "direct", "Z")->i = true;
    return created;
}

// NULL for any other object.
static Object *direct_buffer(const JniCall *call, jobject reference) {
    const Class *class = buffer_class(call->context);
    Object *buffer = object_or_null(call, reference);
    if (!is_instance(buffer, class)) return NULL;
    return buffer_field(call->context, buffer, "direct", "Z")->i ? buffer : NULL;
}

static void *JNICALL GetDirectBufferAddress(JNIEnv *env, jobject reference) {
    ENTER(env);
    Object *buffer = direct_buffer(call, reference);
    return buffer ? buffer_address(call->context, buffer) : NULL;
}

static jlong JNICALL GetDirectBufferCapacity(JNIEnv *env, jobject reference) {
    ENTER(env);
    Object *buffer = direct_buffer(call, reference);
    return buffer ? buffer_field(call->context, buffer, "capacity", "I")->i : -1;
}

void install_buffer_functions(JniTable *table) {
    INSTALL(NewDirectByteBuffer);
    INSTALL(GetDirectBufferAddress);
    INSTALL(GetDirectBufferCapacity);
}

// The class library has checked the index.
static Value peek(Context *context, Value *arguments) {
    return INT_VALUE(buffer_address(context, arguments[0].ref)[arguments[1].i]);
}

static Value poke(Context *context, Value *arguments) {
    buffer_address(context, arguments[0].ref)[arguments[1].i] = (jbyte)arguments[2].i;
    return VOID_VALUE;
}

const IntrinsicEntry buffer_intrinsics[] = {
    {"java/nio/ByteBuffer", "peek", peek},
    {"java/nio/ByteBuffer", "poke", poke},
    {0},
};
