// What every JNI function does on its way in and out, and with its arguments. JNI has no error
// codes, so an argument that would corrupt the VM ends it with a message.
#pragma once

#include "jni/jni_env.h"

typedef struct {
    const char *name;
    Thread *self;
    Context *context;
    bool entered;
    Object *set_aside; // the exception that was pending
    Held held;
} JniCall;

void jni_enter(JniCall *call, const char *name, bool allows_exception);
void jni_leave(JniCall *call);

// The first line of each function, which has the name that the specification gives it. It declares
// `call`, and is undone on return. An exception that is pending by mistake is kept out of the way,
// and stays pending unless the function throws another.
#define ENTER(env) ENTER_AS(env, false)
#define ENTER_ALLOWING_EXCEPTION(env) ENTER_AS(env, true)
#define ENTER_AS(env, allows_exception)                    \
    __attribute__((cleanup(jni_leave))) JniCall this_call; \
    JniCall *const call = &this_call;                      \
    (void)(env);                                           \
    jni_enter(call, __func__, allows_exception)

PRINTF(2) _Noreturn void misuse(const JniCall *call, const char *format, ...);

// NULL for NULL and for a cleared weak reference.
Object *object_or_null(const JniCall *call, jobject reference);
NEVER_NULL Object *object_argument(const JniCall *call, jobject reference);
NEVER_NULL Object *instance_argument(const JniCall *call, jobject reference, const Class *class);
NEVER_NULL Class *class_argument(const JniCall *call, jclass reference);
NEVER_NULL Method *method_argument(const JniCall *call, jmethodID id);
NEVER_NULL Field *field_argument(const JniCall *call, jfieldID id);
void require_pointer(const JniCall *call, const void *pointer, const char *what);
// `type` is the first character of a descriptor.
Value from_jvalue(const JniCall *call, jvalue value, char type);

// Throws the named exception, and is false, unless the region lies within the length.
bool check_region(const JniCall *call, const char *exception, jsize start, jsize count,
                  jsize length);
// A local reference to a new instance, on which no constructor has run. NULL with an exception.
jobject give_instance(const JniCall *call, Class *class);

// Memory that native code has until it releases it. Lending takes over memory from malloc.
void *lend(void *memory, jboolean *is_copy);
void require_lent(const JniCall *call, const void *memory);
void take_back(const JniCall *call, const void *memory);

// X(name in functions, C type, member of jvalue, descriptor)
#define PRIMITIVE_TYPES(X)       \
    X(Boolean, jboolean, z, 'Z') \
    X(Byte, jbyte, b, 'B')       \
    X(Char, jchar, c, 'C')       \
    X(Short, jshort, s, 'S')     \
    X(Int, jint, i, 'I')         \
    X(Long, jlong, j, 'J')       \
    X(Float, jfloat, f, 'F')     \
    X(Double, jdouble, d, 'D')
#define VALUE_TYPES(X) X(Object, jobject, l, 'L') PRIMITIVE_TYPES(X)

// Each file fills in its own functions.
typedef struct JNINativeInterface_ JniTable;
#define INSTALL(Name) table->Name = Name

void install_array_functions(JniTable *table);
void install_buffer_functions(JniTable *table);
void install_call_functions(JniTable *table);
void install_class_functions(JniTable *table);
void install_exception_functions(JniTable *table);
void install_field_functions(JniTable *table);
void install_native_functions(JniTable *table);
void install_object_functions(JniTable *table);
void install_string_functions(JniTable *table);
// The last slot, which older headers lack.
jlong JNICALL GetStringUTFLengthAsLong(JNIEnv *env, jstring string);
