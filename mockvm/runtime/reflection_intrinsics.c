// Listing members, and calls and field accesses through them.
#include "runtime/boxes.h"
#include "runtime/calls.h"
#include "runtime/declared_exceptions.h"
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/intrinsic_arguments.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/reflection.h"
#include "runtime/reflective_access.h"

static bool is_of_kind(const Method *method, const Class *kind) {
    const char *wanted = method->name[0] == '<' ? CONSTRUCTOR_CLASS : METHOD_CLASS;
    return strcmp(kind->name, wanted) == 0 && strcmp(method->name, "<clinit>") != 0;
}

// The Fields or the Methods of a class that have all of the modifiers.
static Vector choose_members(const Class *class, const Class *kind, uint16_t modifiers) {
    Vector chosen = {0};
    if (strcmp(kind->name, FIELD_CLASS) == 0) {
        FOR_EACH(Field, field, &class->fields) {
            if ((field->access & modifiers) == modifiers) vector_push(&chosen, field);
        }
    }
    FOR_EACH(Method, method, &class->methods) {
        if ((method->access & modifiers) == modifiers && is_of_kind(method, kind))
            vector_push(&chosen, method);
    }
    return chosen;
}

// It loads only the types that the chosen members name: those of the others may well be absent.
static Value declared_members(Context *context, Value *arguments) {
    Class *class = require_class(context, arguments[0]);
    Class *kind = class ? require_class(context, arguments[1]) : NULL;
    if (!kind || !link_class(context, class)) return VOID_VALUE;
    Vector chosen = choose_members(class, kind, arguments[2].i);
    bool are_fields = strcmp(kind->name, FIELD_CLASS) == 0;
    Object *members = new_array(array_class_of(library.object), chosen.count);
    HOLD(context, members);
    for (uint32_t i = 0; i < chosen.count && !context->exception; i++) {
        void *member = chosen.items[i];
        members->fields[i].ref =
            are_fields ? reflect_field(context, member) : reflect_method(context, member);
    }
    vector_clear(&chosen);
    return REF_VALUE(members);
}

static bool refuse_argument(Context *context, const char *reason) {
    throw_new(context, "java/lang/IllegalArgumentException", "%s", reason);
    return false;
}

static bool check_member(Context *context, const void *member) {
    if (!member) refuse_argument(context, "the reflective object stands for no member");
    return member;
}

// Whether the program has called setAccessible on the Field, Method or Constructor.
static bool overrides_access(Context *context, Object *reflected) {
    const Class *accessible = library_class(context, "java/lang/reflect/AccessibleObject");
    return field_value(library_field(accessible, "override", "Z"), reflected)->i;
}

static bool check_access(Context *context, Object *reflected, const Class *owner, uint16_t access,
                         const Class *target) {
    const Class *caller = class_behind_reflection(context->top);
    if (may_use_member(caller, owner, access, target) || overrides_access(context, reflected))
        return true;
    throw_new(context, "java/lang/IllegalAccessException",
              "class %s cannot access a member of class %s", class_java_name(caller),
              class_java_name(owner));
    return false;
}

// Checks access. Then it initializes the class of a static member, or checks the receiver of any
// other. The arguments start with the reflective object and the receiver.
static bool reach_member(Context *context, Class *class, uint16_t access, const Value *arguments) {
    const Object *receiver = arguments[1].ref;
    bool is_static = access & ACC_STATIC;
    if (!is_static && !require_instance(context, receiver, library.object)) return false;
    if (!check_access(context, arguments[0].ref, class, access, is_static ? NULL : receiver->class))
        return false;
    if (is_static) return initialize_class(context, class);
    return is_instance(receiver, class) ||
           refuse_argument(context, "object is not an instance of declaring class");
}

static bool unbox_arguments(Context *context, const Method *method, Object *boxed, Value *slots) {
    if (boxed && !require_instance(context, boxed, array_class_of(library.object))) return false;
    // Loading may run Java code, and no reference may wait in `slots` meanwhile.
    const Class *classes[MAX_ARGUMENT_SLOTS];
    int32_t count = 0;
    FOR_EACH_PARAMETER(type, method->descriptor) {
        classes[count] = load_type(context, method->class->loader, type);
        if (!classes[count++]) return false;
    }
    if (count != (boxed ? boxed->length : 0))
        return refuse_argument(context, "wrong number of arguments");
    for (int32_t i = 0; i < count; i++) {
        if (!unbox_value(ELEMENTS(Object *, boxed)[i], classes[i], slots)) {
            return refuse_argument(context, "argument type mismatch");
        }
        slots += kind_width(kind_of(classes[i]->signature[0]));
    }
    return true;
}

// False if the method threw.
static bool wrap_failure(Context *context) {
    if (!context->exception) return true;
    throw_wrapped(context, "java/lang/reflect/InvocationTargetException", NULL);
    return false;
}

static Value invoke(Context *context, Value *arguments) {
    Method *method = reflected_method(arguments[0].ref);
    Value slots[MAX_ARGUMENT_SLOTS] = {arguments[1]};
    if (!check_member(context, method)) return VOID_VALUE;
    bool is_static = method->access & ACC_STATIC;
    if (!reach_member(context, method->class, method->access, arguments) ||
        !unbox_arguments(context, method, arguments[2].ref, slots + !is_static)) {
        return VOID_VALUE;
    }
    Value result =
        is_static ? call_method(context, method, slots) : call_virtual(context, method, slots);
    return REF_VALUE(wrap_failure(context) ? box_value(context, result, method->result_type)
                                           : NULL);
}

static Object *instantiate(Context *context, Class *class) {
    if (class->access & ACC_ENUM) {
        refuse_argument(context, "Cannot reflectively create enum objects");
    } else if ((class->access & ACC_ABSTRACT) || class == library.class) {
        throw_new(context, "java/lang/InstantiationException", "%s", class_java_name(class));
    } else if (initialize_class(context, class)) {
        return announce_vm_allocation(context, allocate_object(context, class));
    }
    return NULL;
}

static Value new_instance(Context *context, Value *arguments) {
    Method *constructor = reflected_method(arguments[0].ref);
    if (constructor && strcmp(constructor->name, "<init>") != 0) constructor = NULL;
    if (!check_member(context, constructor)) return VOID_VALUE;
    Class *class = constructor->class;
    if (!check_access(context, arguments[0].ref, class, constructor->access, class))
        return VOID_VALUE;
    Object *object = instantiate(context, class);
    HOLD(context, object);
    Value slots[MAX_ARGUMENT_SLOTS] = {REF_VALUE(object)};
    if (!object || !unbox_arguments(context, constructor, arguments[1].ref, slots + 1))
        return VOID_VALUE;
    call_method(context, constructor, slots);
    return REF_VALUE(wrap_failure(context) ? object : NULL);
}

// Of the receiver of Field.get or Field.set, in the holder that follows it.
static Field *reach_field(Context *context, const Value *arguments) {
    Field *field = reflected_field(arguments[0].ref);
    bool reached = check_member(context, field) &&
                   reach_member(context, field->class, field->access, arguments);
    return reached ? field : NULL;
}

static Value get_field(Context *context, Value *arguments) {
    const Field *field = reach_field(context, arguments);
    return REF_VALUE(field ? box_value(context, *field_value(field, arguments[1].ref), field->type)
                           : NULL);
}

static bool can_be_set(Context *context, const Field *field, Object *reflected) {
    if (!(field->access & ACC_FINAL)) return true;
    return !(field->access & ACC_STATIC) && !field->class->version->file->is_record &&
           overrides_access(context, reflected);
}

static Value set_field(Context *context, Value *arguments) {
    const Field *field = reach_field(context, arguments);
    const Class *type = field ? load_type(context, field->class->loader, field->descriptor) : NULL;
    Value value;
    if (!type) return VOID_VALUE;
    if (!can_be_set(context, field, arguments[0].ref)) {
        throw_new(context, "java/lang/IllegalAccessException", "Can not set final field %s.%s",
                  class_java_name(field->class), field->name);
    } else if (unbox_value(arguments[2].ref, type, &value)) {
        *field_value(field, arguments[1].ref) = value;
    } else {
        refuse_argument(context, "the value does not have the field's type");
    }
    return VOID_VALUE;
}

static Value get_exception_types(Context *context, Value *arguments) {
    const Method *method = reflected_method(arguments[0].ref);
    if (!check_member(context, method)) return VOID_VALUE;
    Vector names = declared_exceptions(method);
    Object *mirrors = new_array(array_class_of(library.class), names.count);
    HOLD(context, mirrors);
    for (uint32_t i = 0; i < names.count && !context->exception; i++) {
        const Class *class = load_class(context, method->class->loader, names.items[i]);
        ELEMENTS(Object *, mirrors)[i] = class ? class->mirror : NULL;
    }
    vector_clear(&names);
    return REF_VALUE(mirrors);
}

const IntrinsicEntry reflection_intrinsics[] = {
    {"java/lang/Class", "declaredMembers", declared_members},
    {"java/lang/reflect/Executable", "getExceptionTypes", get_exception_types},
    {"java/lang/reflect/Method", "invoke", invoke},
    {"java/lang/reflect/Constructor", "newInstance", new_instance},
    {"java/lang/reflect/Field", "get", get_field},
    {"java/lang/reflect/Field", "set", set_field},
    {0},
};
