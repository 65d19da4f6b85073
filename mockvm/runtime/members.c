#include "runtime/members.h"

#include "runtime/exceptions.h"

Field *declared_field(const Class *class, Symbol name, Symbol descriptor) {
    FOR_EACH(Field, field, &class->fields) {
        if (field->name == name && field->descriptor == descriptor) return field;
    }
    return NULL;
}

void index_methods(Class *class) {
    enum { MANY_METHODS = 128 };
    if (class->methods.count < MANY_METHODS) return;
    FOR_EACH(Method, method, &class->methods) {
        method->next_overload = map_get(&class->methods_by_name, method->name);
        map_put(&class->methods_by_name, method->name, method);
    }
}

Method *declared_method(const Class *class, Symbol name, Symbol descriptor) {
    if (class->methods_by_name.count) {
        Method *method = map_get(&class->methods_by_name, name);
        while (method && method->descriptor != descriptor)
            method = method->next_overload;
        return method;
    }
    FOR_EACH(Method, method, &class->methods) {
        if (method->name == name && method->descriptor == descriptor) return method;
    }
    return NULL;
}

Field *find_field(const Class *class, Symbol name, Symbol descriptor) {
    for (; class; class = class->super) {
        Field *field = declared_field(class, name, descriptor);
        if (field) return field;
        FOR_EACH(Class, interface, &class->interfaces) {
            if ((field = find_field(interface, name, descriptor))) return field;
        }
    }
    return NULL;
}

static Method *inheritable_method(const Class *class, Symbol name, Symbol descriptor) {
    Method *method = declared_method(class, name, descriptor);
    return method && !(method->access & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

static bool is_maximally_specific(const Class *class, const Method *method) {
    FOR_EACH(Class, other, &class->all_interfaces) {
        if (vector_contains(&other->all_interfaces, method->class) &&
            inheritable_method(other, method->name, method->descriptor)) {
            return false;
        }
    }
    return true;
}

// Prefers a default method, and counts those that there are.
static Method *find_in_interfaces(const Class *class, Symbol name, Symbol descriptor,
                                  int *defaults) {
    Method *best = NULL;
    FOR_EACH(Class, interface, &class->all_interfaces) {
        Method *method = inheritable_method(interface, name, descriptor);
        if (!method || !is_maximally_specific(class, method)) continue;
        if (!best || method->code) best = method;
        *defaults += method->code != NULL;
    }
    return best;
}

Method *find_method(const Class *class, Symbol name, Symbol descriptor) {
    if (name[0] == '<') return declared_method(class, name, descriptor);
    for (const Class *ancestor = class; ancestor; ancestor = ancestor->super) {
        Method *method = declared_method(ancestor, name, descriptor);
        if (method) return method;
    }
    int defaults = 0;
    return find_in_interfaces(class, name, descriptor, &defaults);
}

static size_t package_length(Symbol class_name) {
    const char *slash = strrchr(class_name, '/');
    return slash ? slash - class_name : 0;
}

bool is_in_package_of(const Loader *loader, Symbol class_name, const Class *other) {
    size_t length = package_length(class_name);
    return loader == other->loader && length == package_length(other->name) &&
           memcmp(class_name, other->name, length) == 0;
}

bool in_same_package(const Class *class, const Class *other) {
    return is_in_package_of(class->loader, class->name, other);
}

static bool can_override(const Loader *loader, Symbol class_name, const Method *method) {
    return method->access & (ACC_PUBLIC | ACC_PROTECTED) ||
           is_in_package_of(loader, class_name, method->class);
}

const Method *overridden_final_method(const ClassFile *file, const Loader *loader,
                                      const Class *super) {
    for (const MethodInfo *own = file->methods; own < file->methods + file->method_count; own++) {
        if (own->access & (ACC_PRIVATE | ACC_STATIC) || own->name[0] == '<') continue;
        for (const Class *ancestor = super; ancestor; ancestor = ancestor->super) {
            const Method *method = declared_method(ancestor, own->name, own->descriptor);
            if (method && (method->access & (ACC_FINAL | ACC_PRIVATE)) == ACC_FINAL &&
                can_override(loader, file->name, method)) {
                return method;
            }
        }
    }
    return NULL;
}

// Goes down the hierarchy, because a package-private method can be overridden in another package
// only by way of a public or protected override in its own.
static Method *find_override(const Class *receiver, Method *resolved) {
    Method *found = NULL;
    uint32_t top = is_interface(resolved->class) ? 0 : resolved->class->depth;
    for (uint32_t depth = top; depth <= receiver->depth; depth++) {
        const Class *class = receiver->ancestors[depth];
        Method *method = inheritable_method(class, resolved->name, resolved->descriptor);
        if (method && (can_override(class->loader, class->name, resolved) ||
                       (found && can_override(class->loader, class->name, found))))
            found = method;
    }
    return found;
}

static Method *select_afresh(Context *context, Class *receiver, Method *resolved) {
    if (!is_assignable(receiver, resolved->class)) {
        bool of_interface = is_interface(resolved->class);
        throw_new(context,
                  of_interface ? "java/lang/IncompatibleClassChangeError" : "java/lang/VerifyError",
                  "%s is no %s", class_java_name(receiver), class_java_name(resolved->class));
        return NULL;
    }
    if (resolved->access & ACC_PRIVATE || resolved->name[0] == '<') return resolved;
    int defaults = 0;
    Method *method = find_override(receiver, resolved);
    if (!method)
        method = find_in_interfaces(receiver, resolved->name, resolved->descriptor, &defaults);
    if (defaults > 1) {
        throw_new(context, "java/lang/IncompatibleClassChangeError",
                  "conflicting default methods for %s", method_title(resolved));
        return NULL;
    }
    if (method && !(method->access & ACC_ABSTRACT)) return method;
    throw_new(context, "java/lang/AbstractMethodError", "%s does not implement %s",
              class_java_name(receiver), method_title(resolved));
    return NULL;
}

Method *select_method(Context *context, Class *receiver, Method *resolved) {
    if (resolved->last_selection.receiver == receiver) return resolved->last_selection.target;
    Method *target = map_get(&receiver->selections, resolved);
    if (!target) {
        if (!(target = select_afresh(context, receiver, resolved))) return NULL;
        map_put(&receiver->selections, resolved, target);
    }
    resolved->last_selection.receiver = receiver;
    return resolved->last_selection.target = target;
}

Method *loaded_method(uint32_t id) {
    Method *method = id < all_methods.count ? all_methods.items[id] : NULL;
    return method && !method->class->unloaded ? method : NULL;
}

Field *loaded_field(uint32_t id) {
    Field *field = id < all_fields.count ? all_fields.items[id] : NULL;
    return field && !field->class->unloaded ? field : NULL;
}

void method_define(Method *method, Version *version, const MethodInfo *info) {
    method->version = version;
    method->info = info;
    method->code = info->code;
    method->kinds = NULL;
    method->frame_slots =
        info->code ? info->code->max_locals + info->code->max_stack : method->argument_slots;
}

Method *method_create(Version *version, const MethodInfo *info) {
    char result_type = *descriptor_result(info->descriptor);
    Method *method = NEW(Method);
    *method = (Method){.class = version->class,
                       .name = info->name,
                       .descriptor = info->descriptor,
                       .access = info->access,
                       .argument_slots = descriptor_parameter_slots(info->descriptor) +
                                         !(info->access & ACC_STATIC),
                       .result_type = result_type,
                       .result_kind = kind_of(result_type),
                       .id = all_methods.count};
    method_define(method, version, info);
    vector_push(&all_methods, method);
    return method;
}

const SlotKinds *method_kinds(Method *method, ClassFileError *error) {
    ClassFileError unwanted;
    if (method->kinds) return method->kinds;
    method->kinds =
        infer_slot_kinds(method->version->file, method->info, error ? error : &unwanted);
    return method->kinds;
}

Symbol method_title(const Method *method) {
    return symbol_format("%s.%s%s", class_java_name(method->class), method->name,
                         method->descriptor);
}
