#include "runtime/resolve.h"

#include "runtime/access.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/strings.h"

// No loader finds a hidden class, so only the class itself and those of its call sites can name it.
static Class *find_self_or_host(Class *class, Symbol name) {
    while (class && class->version->file->name != name)
        class = class->host;
    return class;
}

Class *resolve_class(Context *context, Version *version, uint16_t index) {
    if (version->resolved[index]) return version->resolved[index];
    Symbol name = version->file->constants[index].text;
    Class *class = find_self_or_host(version->class, name);
    if (!class) class = load_class(context, version->class->loader, name);
    if (!class || !check_class_access(context, version->class, class)) return NULL;
    return version->resolved[index] = class;
}

Field *resolve_field(Context *context, Version *version, uint16_t index) {
    if (version->resolved[index]) return version->resolved[index];
    const Constant *constant = &version->file->constants[index];
    Class *class = resolve_class(context, version, constant->first);
    if (!class) return NULL;
    Field *field = find_field(class, constant->name, constant->descriptor);
    if (!field) {
        throw_new(context, "java/lang/NoSuchFieldError", "%s.%s:%s", class_java_name(class),
                  constant->name, constant->descriptor);
    }
    if (!field ||
        !check_member_access(context, version->class, field->class, field->access, field->name))
        return NULL;
    return version->resolved[index] = field;
}

Method *resolve_method(Context *context, Version *version, uint16_t index) {
    if (version->resolved[index]) return version->resolved[index];
    const Constant *constant = &version->file->constants[index];
    Class *class = resolve_class(context, version, constant->first);
    if (!class) return NULL;
    if (is_interface(class) != (constant->tag == CONSTANT_INTERFACE_METHOD)) {
        throw_new(context, "java/lang/IncompatibleClassChangeError", "%s is %s interface",
                  class_java_name(class), is_interface(class) ? "an" : "no");
        return NULL;
    }
    Method *method = find_method(class, constant->name, constant->descriptor);
    if (!method) {
        throw_new(context, "java/lang/NoSuchMethodError", "%s.%s%s", class_java_name(class),
                  constant->name, constant->descriptor);
    }
    if (!method ||
        !check_member_access(context, version->class, method->class, method->access, method->name))
        return NULL;
    return version->resolved[index] = method;
}

Value resolve_constant(Context *context, Version *version, uint16_t index) {
    const Constant *constant = &version->file->constants[index];
    switch (constant->tag) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: return INT_VALUE((int32_t)constant->bits);
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: return LONG_VALUE((int64_t)constant->bits);
    case CONSTANT_STRING:
        if (!version->resolved[index]) version->resolved[index] = string_constant(constant->text);
        return REF_VALUE(version->resolved[index]);
    case CONSTANT_CLASS: {
        const Class *class = resolve_class(context, version, index);
        return REF_VALUE(class ? class->mirror : NULL);
    }
    default:
        throw_new(context, "java/lang/LinkageError",
                  "the mock has no method handles or dynamic constants");
        return VOID_VALUE;
    }
}
