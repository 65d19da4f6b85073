// The types that parameters of JNI and JVMTI ask of an object.
#pragma once

#include "caller.h"

// X(constant, signature, what a message calls it). The first rows have no single signature.
#define OBJECT_TYPES(X)                                                      \
    X(ANY_OBJECT, NULL, "an object")                                         \
    X(AN_ARRAY, NULL, "an array")                                            \
    X(A_PRIMITIVE_ARRAY, NULL, "an array of a primitive type")               \
    X(AN_OBJECT_ARRAY, NULL, "an array of objects")                          \
    X(A_CLASS, "Ljava/lang/Class;", "a class")                               \
    X(A_STRING, "Ljava/lang/String;", "a string")                            \
    X(A_THROWABLE, "Ljava/lang/Throwable;", "a throwable")                   \
    X(A_THREAD, "Ljava/lang/Thread;", "a thread")                            \
    X(A_GROUP, "Ljava/lang/ThreadGroup;", "a thread group")                  \
    X(A_LOADER, "Ljava/lang/ClassLoader;", "a class loader")                 \
    X(A_MODULE, "Ljava/lang/Module;", "a module")                            \
    X(A_METHOD, "Ljava/lang/reflect/Executable;", "a Method or Constructor") \
    X(A_FIELD, "Ljava/lang/reflect/Field;", "a Field")                       \
    X(ARRAY_OF_Boolean, "[Z", "an array of boolean")                         \
    X(ARRAY_OF_Byte, "[B", "an array of byte")                               \
    X(ARRAY_OF_Char, "[C", "an array of char")                               \
    X(ARRAY_OF_Short, "[S", "an array of short")                             \
    X(ARRAY_OF_Int, "[I", "an array of int")                                 \
    X(ARRAY_OF_Long, "[J", "an array of long")                               \
    X(ARRAY_OF_Float, "[F", "an array of float")                             \
    X(ARRAY_OF_Double, "[D", "an array of double")

typedef enum {
#define CONSTANT(constant, signature, title) constant,
    OBJECT_TYPES(CONSTANT)
#undef CONSTANT
        OBJECT_TYPE_COUNT
} ObjectType;

const char *type_title(ObjectType type);

static inline bool type_implies(ObjectType known, ObjectType wanted) {
    bool is_primitive_array = known >= ARRAY_OF_Boolean || known == A_PRIMITIVE_ARRAY;
    return known == wanted || wanted == ANY_OBJECT ||
           (wanted == A_PRIMITIVE_ARRAY && is_primitive_array) ||
           (wanted == AN_ARRAY && (is_primitive_array || known == AN_OBJECT_ARRAY));
}

// These need can_ask. Where the VM does not answer, they give what is wanted.
ObjectType type_of_object(const AgentCall *call, jobject object, ObjectType wanted);
ObjectType type_of_instances(const AgentCall *call, jclass class, ObjectType wanted);
