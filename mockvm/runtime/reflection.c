// A reflective object's `slot` is its member's id. The VM trusts none of its other fields.
#include "runtime/reflection.h"

#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/strings.h"

static Value *part(Object *member, const char *name, const char *descriptor) {
    return field_value(library_field(member->class, name, descriptor), member);
}

static Object *new_member(Context *context, const char *kind, const Class *owner, uint32_t id,
                          Symbol name, uint16_t access) {
    Class *class = library_class(context, kind);
    if (!initialize_class(context, class)) return NULL;
    Object *member = new_object(class);
    part(member, "clazz", CLASS_TYPE)->ref = owner->mirror;
    part(member, "slot", "I")->i = (int32_t)id;
    part(member, "name", STRING_TYPE)->ref = string_constant(name);
    part(member, "modifiers", "I")->i = access;
    return member;
}

static Object *parameter_types(Context *context, const Method *method) {
    int32_t count = descriptor_parameter_count(method->descriptor);
    Object *mirrors = new_array(array_class_of(library.class), count);
    HOLD(context, mirrors);
    Object **next = ELEMENTS(Object *, mirrors);
    FOR_EACH_PARAMETER(type, method->descriptor) {
        const Class *class = load_type(context, method->class->loader, type);
        if (!class) return NULL;
        *next++ = class->mirror;
    }
    return mirrors;
}

static bool is_constructor(const Method *method) {
    return strcmp(method->name, "<init>") == 0;
}

Object *reflect_method(Context *context, Method *method) {
    const Class *result =
        load_type(context, method->class->loader, descriptor_result(method->descriptor));
    Object *parameters = result ? parameter_types(context, method) : NULL;
    if (!parameters) return NULL;
    HOLD(context, parameters);
    const char *kind = is_constructor(method) ? CONSTRUCTOR_CLASS : METHOD_CLASS;
    Object *member =
        new_member(context, kind, method->class, method->id, method->name, method->access);
    if (!member) return NULL;
    part(member, "parameterTypes", "[" CLASS_TYPE)->ref = parameters;
    if (!is_constructor(method)) part(member, "returnType", CLASS_TYPE)->ref = result->mirror;
    return member;
}

Object *reflect_field(Context *context, Field *field) {
    const Class *type = load_type(context, field->class->loader, field->descriptor);
    if (!type) return NULL;
    Object *member =
        new_member(context, FIELD_CLASS, field->class, field->id, field->name, field->access);
    if (member) part(member, "type", CLASS_TYPE)->ref = type->mirror;
    return member;
}

// The classes are final, so the name tells, and none has to be loaded.
static bool is_member(const Object *object, const char *kind) {
    return object && object->class->loader == &boot_loader &&
           strcmp(object->class->name, kind) == 0;
}

Method *reflected_method(Object *object) {
    bool is_method = is_member(object, METHOD_CLASS) || is_member(object, CONSTRUCTOR_CLASS);
    return is_method ? loaded_method(part(object, "slot", "I")->i) : NULL;
}

Field *reflected_field(Object *object) {
    return is_member(object, FIELD_CLASS) ? loaded_field(part(object, "slot", "I")->i) : NULL;
}
