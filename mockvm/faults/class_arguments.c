// Faults that many functions share: they take any object for a class.
#include "faults/fault.h"

// X(function, its parameters as in functions.def)
#define EACH_TRUSTING_FUNCTION(X)                                                            \
    X(GetClassSignature, ARG(jclass, klass), ARG(char **, signature), ARG(char **, generic)) \
    X(GetClassStatus, ARG(jclass, klass), ARG(jint *, status))                               \
    X(GetSourceFileName, ARG(jclass, klass), ARG(char **, name))                             \
    X(GetSourceDebugExtension, ARG(jclass, klass), ARG(char **, extension))                  \
    X(GetClassModifiers, ARG(jclass, klass), ARG(jint *, modifiers))                         \
    X(GetClassMethods, ARG(jclass, klass), ARG(jint *, count), ARG(jmethodID **, methods))   \
    X(GetClassFields, ARG(jclass, klass), ARG(jint *, count), ARG(jfieldID **, fields))      \
    X(GetImplementedInterfaces, ARG(jclass, klass), ARG(jint *, count),                      \
      ARG(jclass **, interfaces))                                                            \
    X(IsInterface, ARG(jclass, klass), ARG(jboolean *, answer))                              \
    X(IsArrayClass, ARG(jclass, klass), ARG(jboolean *, answer))                             \
    X(GetClassLoader, ARG(jclass, klass), ARG(jobject *, loader))                            \
    X(SetFieldAccessWatch, ARG(jclass, klass), ARG(jfieldID, field))                         \
    X(SetFieldModificationWatch, ARG(jclass, klass), ARG(jfieldID, field))                   \
    X(FollowReferences, ARG(jint, filter), ARG(jclass, klass), ARG(jobject, initial),        \
      ARG(const jvmtiHeapCallbacks *, callbacks), ARG(const void *, data))                   \
    X(IterateThroughHeap, ARG(jint, filter), ARG(jclass, klass),                             \
      ARG(const jvmtiHeapCallbacks *, callbacks), ARG(const void *, data))                   \
    X(IterateOverInstancesOfClass, ARG(jclass, klass), ARG(jvmtiHeapObjectFilter, filter),   \
      ARG(jvmtiHeapObjectCallback, callback), ARG(const void *, data))

static void use_as_class(jclass klass) {
    Class *class;
    if (dereference(klass) && get_class(klass, &class))
        fault_crash("an object that is no class is used as one");
}

#define TRUST(Function, ...)                                                      \
    static jvmtiError trust_##Function(Env *env PARAMETERS(__VA_ARGS__)) {        \
        use_as_class(klass);                                                      \
        return BELOW(any_object_is_a_class).Function(env ARGUMENTS(__VA_ARGS__)); \
    }
EACH_TRUSTING_FUNCTION(TRUST)

static jvmtiError redefine_trusting(Env *env, jint count, const jvmtiClassDefinition *classes) {
    for (jint i = 0; i < count; i++)
        use_as_class(classes[i].klass);
    return BELOW(any_object_is_a_class).RedefineClasses(env, count, classes);
}

static jvmtiError retransform_trusting(Env *env, jint count, const jclass *classes) {
    for (jint i = 0; i < count; i++)
        use_as_class(classes[i]);
    return BELOW(any_object_is_a_class).RetransformClasses(env, count, classes);
}

INSTALL(any_object_is_a_class) {
#define WRAP(Function, ...) jvmti_bodies.Function = trust_##Function;
    EACH_TRUSTING_FUNCTION(WRAP)
    jvmti_bodies.RedefineClasses = redefine_trusting;
    jvmti_bodies.RetransformClasses = retransform_trusting;
}

// These need no more than the field's id, and so never notice.
#define EACH_IGNORING_FUNCTION(X)                                                       \
    X(GetFieldName, ARG(char **, name), ARG(char **, signature), ARG(char **, generic)) \
    X(GetFieldDeclaringClass, ARG(jclass *, declaring))                                 \
    X(GetFieldModifiers, ARG(jint *, modifiers))                                        \
    X(IsFieldSynthetic, ARG(jboolean *, answer))                                        \
    X(ClearFieldAccessWatch, NOTHING)                                                   \
    X(ClearFieldModificationWatch, NOTHING)

static jclass or_declaring_class(jclass klass, jfieldID id) {
    Class *class;
    const Field *field = field_of_id(id);
    bool is_wrong = dereference(klass) && get_class(klass, &class);
    return is_wrong && field ? give_reference(field->class->mirror) : klass;
}

#define IGNORE(Function, ...)                                                         \
    static jvmtiError ignore_##Function(Env *env, jclass klass,                       \
                                        jfieldID id PARAMETERS(__VA_ARGS__)) {        \
        return BELOW(field_class_ignored)                                             \
            .Function(env, or_declaring_class(klass, id), id ARGUMENTS(__VA_ARGS__)); \
    }
EACH_IGNORING_FUNCTION(IGNORE)

INSTALL(field_class_ignored) {
#define WRAP_IGNORING(Function, ...) jvmti_bodies.Function = ignore_##Function;
    EACH_IGNORING_FUNCTION(WRAP_IGNORING)
}
