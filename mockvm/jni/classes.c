// Classes, the ids of their members, and reflection.
#include "jni/entry.h"
#include "jni/natives.h"
#include "runtime/calls.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "runtime/library_gaps.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/reflection.h"
#include "runtime/settings.h"

static jclass give_class(const JniCall *call, const Class *class) {
    return class ? new_local(call->self, class->mirror) : NULL;
}

static jclass JNICALL DefineClass(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes,
                                  jsize length) {
    ENTER(env);
    Object *owner = object_or_null(call, loader);
    if (owner) instance_argument(call, loader, library.class_loader);
    if (length < 0) misuse(call, "the length is %d", length);
    require_pointer(call, bytes, "the class file");
    return give_class(call,
                      define_class(call->context, loader_of(owner), name ? symbol(name) : NULL,
                                   (const uint8_t *)bytes, (size_t)length, NULL));
}

static jclass JNICALL FindClass(JNIEnv *env, const char *name) {
    ENTER(env);
    if (settings.choices.find_class_descriptors && name && *name == 'L' &&
        is_field_descriptor(name))
        name = descriptor_class_name(name);
    if (!name || !is_class_name(name)) {
        throw_new(call->context, "java/lang/NoClassDefFoundError", "%s",
                  name ? name : "No class name given");
        return NULL;
    }
    Loader *loader = calling_loader(call->context);
    Class *class = loader ? load_class(call->context, loader, symbol(name)) : NULL;
    if (!class) report_lacking_class(call->context, call->name);
    return class && initialize_class(call->context, class) ? give_class(call, class) : NULL;
}

static jclass JNICALL GetSuperclass(JNIEnv *env, jclass clazz) {
    ENTER(env);
    const Class *class = class_argument(call, clazz);
    return is_interface(class) ? NULL : give_class(call, class->super);
}

static jboolean JNICALL IsAssignableFrom(JNIEnv *env, jclass from, jclass to) {
    ENTER(env);
    const Class *source = class_argument(call, from), *target = class_argument(call, to);
    if (source->primitive || target->primitive) return source == target;
    return is_assignable(source, target);
}

static jobject JNICALL GetModule(JNIEnv *env, jclass clazz) {
    ENTER(env);
    Value mirror = REF_VALUE(object_or_null(call, clazz));
    if (!mirror.ref) {
        throw_null_pointer(call->context);
        return NULL;
    }
    if (!class_of_mirror(mirror.ref)) {
        throw_new(call->context, "java/lang/IllegalArgumentException", "Invalid class");
        return NULL;
    }
    Method *getter = library_method(library.class, "getModule", "()Ljava/lang/Module;");
    Value module = call_method(call->context, getter, &mirror);
    return call->context->exception ? NULL : new_local(call->self, module.ref);
}

// NULL with an exception pending.
static Class *class_to_search(const JniCall *call, jclass clazz, const char *name,
                              const char *signature) {
    Class *class = class_argument(call, clazz);
    require_pointer(call, name, "the name");
    require_pointer(call, signature, "the signature");
    return initialize_class(call->context, class) ? class : NULL;
}

static jmethodID find_method_id(const JniCall *call, jclass clazz, const char *name,
                                const char *signature, int static_flag) {
    const Class *class = class_to_search(call, clazz, name, signature);
    if (!class) return NULL;
    const Method *method = find_method(class, symbol(name), symbol(signature));
    if (method && (method->access & ACC_STATIC) == static_flag) return method_id(method);
    if (!method) report_lacking_member(call->name, class, "method", name, signature);
    throw_new(call->context, "java/lang/NoSuchMethodError", "%s%s.%s%s",
              static_flag ? "static " : "", class_java_name(class), name, signature);
    return NULL;
}

static jfieldID find_field_id(const JniCall *call, jclass clazz, const char *name,
                              const char *signature, int static_flag) {
    const Class *class = class_to_search(call, clazz, name, signature);
    if (!class) return NULL;
    // A field of the other kind does not hide the one that is wanted.
    for (const Class *start = class; start; start = start->super) {
        const Field *field = find_field(start, symbol(name), symbol(signature));
        if (field && (field->access & ACC_STATIC) == static_flag) return field_id(field);
    }
    if (!find_field(class, symbol(name), symbol(signature)))
        report_lacking_member(call->name, class, "field", name, signature);
    throw_new(call->context, "java/lang/NoSuchFieldError", "%s%s.%s %s",
              static_flag ? "static " : "", class_java_name(class), name, signature);
    return NULL;
}

static jmethodID JNICALL GetMethodID(JNIEnv *env, jclass clazz, const char *name,
                                     const char *signature) {
    ENTER(env);
    return find_method_id(call, clazz, name, signature, 0);
}

static jmethodID JNICALL GetStaticMethodID(JNIEnv *env, jclass clazz, const char *name,
                                           const char *signature) {
    ENTER(env);
    return find_method_id(call, clazz, name, signature, ACC_STATIC);
}

static jfieldID JNICALL GetFieldID(JNIEnv *env, jclass clazz, const char *name,
                                   const char *signature) {
    ENTER(env);
    return find_field_id(call, clazz, name, signature, 0);
}

static jfieldID JNICALL GetStaticFieldID(JNIEnv *env, jclass clazz, const char *name,
                                         const char *signature) {
    ENTER(env);
    return find_field_id(call, clazz, name, signature, ACC_STATIC);
}

static jmethodID JNICALL FromReflectedMethod(JNIEnv *env, jobject reflected) {
    ENTER(env);
    const Method *method = reflected_method(object_argument(call, reflected));
    if (!method) misuse(call, "the object is neither a Method nor a Constructor");
    return initialize_class(call->context, method->class) ? method_id(method) : NULL;
}

static jfieldID JNICALL FromReflectedField(JNIEnv *env, jobject reflected) {
    ENTER(env);
    const Field *field = reflected_field(object_argument(call, reflected));
    if (!field) misuse(call, "the object is no Field");
    return initialize_class(call->context, field->class) ? field_id(field) : NULL;
}

static jobject JNICALL ToReflectedMethod(JNIEnv *env, jclass clazz, jmethodID id,
                                         UNUSED jboolean is_static) {
    ENTER(env);
    class_argument(call, clazz);
    return new_local(call->self, reflect_method(call->context, method_argument(call, id)));
}

static jobject JNICALL ToReflectedField(JNIEnv *env, jclass clazz, jfieldID id,
                                        UNUSED jboolean is_static) {
    ENTER(env);
    class_argument(call, clazz);
    return new_local(call->self, reflect_field(call->context, field_argument(call, id)));
}

void install_class_functions(JniTable *table) {
    INSTALL(DefineClass);
    INSTALL(FindClass);
    INSTALL(GetSuperclass);
    INSTALL(IsAssignableFrom);
    INSTALL(GetModule);
    INSTALL(GetMethodID);
    INSTALL(GetStaticMethodID);
    INSTALL(GetFieldID);
    INSTALL(GetStaticFieldID);
    INSTALL(FromReflectedMethod);
    INSTALL(FromReflectedField);
    INSTALL(ToReflectedMethod);
    INSTALL(ToReflectedField);
}
