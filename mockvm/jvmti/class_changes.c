#include "jvmti/class_changes.h"

#include "jvmti/arguments.h"
#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "runtime/verification.h"
#include "threads/fault_points.h"
#include "util/report.h"

static bool same_list(const NameList *old, const NameList *new) {
    bool same = old->count == new->count;
    for (uint32_t i = 0; same && i < old->count; i++)
        same = old->names[i] == new->names[i];
    return same;
}

static bool contains_all(const NameList *list, const NameList *wanted) {
    for (uint32_t i = 0; i < wanted->count; i++) {
        uint32_t at = 0;
        while (at < list->count && list->names[at] != wanted->names[i])
            at++;
        if (at == list->count) return false;
    }
    return true;
}

static bool same_set(const NameList *old, const NameList *new) {
    return same_list(old, new) || (contains_all(old, new) && contains_all(new, old));
}

static bool names_subtype(const Class *class, Symbol name) {
    const Class *named = name ? find_loaded_class(class->loader, name) : NULL;
    return named && is_assignable(named, class);
}

static jvmtiError check_hierarchy(const Class *class, const ClassFile *new) {
    const ClassFile *old = class->version->file;
    if (old->super_name == new->super_name && same_set(&old->interfaces, &new->interfaces))
        return JVMTI_ERROR_NONE;
    bool circular = names_subtype(class, new->super_name);
    for (uint32_t i = 0; i < new->interfaces.count; i++)
        circular = circular || names_subtype(class, new->interfaces.names[i]);
    return circular ? JVMTI_ERROR_CIRCULAR_CLASS_DEFINITION
                    : JVMTI_ERROR_UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED;
}

static bool same_attributes(const ClassFile *old, const ClassFile *new) {
    return old->nest_host == new->nest_host && same_set(&old->nest_members, &new->nest_members) &&
           same_set(&old->permitted_subclasses, &new->permitted_subclasses) &&
           old->is_record == new->is_record &&
           same_list(&old->record_components, &new->record_components);
}

// Their order decides the layout of instances.
static bool same_fields(const ClassFile *old, const ClassFile *new) {
    bool same = old->field_count == new->field_count;
    for (uint16_t i = 0; same && i < old->field_count; i++) {
        const FieldInfo *before = &old->fields[i], *after = &new->fields[i];
        same = before->name == after->name && before->descriptor == after->descriptor &&
               before->access == after->access;
    }
    return same;
}

static jvmtiError check_methods(const Class *class, const ClassFile *new) {
    for (uint16_t i = 0; i < new->method_count; i++) {
        const MethodInfo *info = &new->methods[i];
        const Method *old = declared_method(class, info->name, info->descriptor);
        if (!old) return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_ADDED;
        if (old->access != info->access)
            return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED;
    }
    return new->method_count < class->methods.count
               ? JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_DELETED
               : JVMTI_ERROR_NONE;
}

// Frames may move to the new code at once, so it must also be code that the interpreter can run.
static bool is_runnable(const ClassFile *file, ClassFileError *error) {
    for (uint16_t i = 0; i < file->method_count; i++) {
        if (!file->methods[i].code) continue;
        SlotKinds *kinds = infer_slot_kinds(file, &file->methods[i], error);
        if (!kinds) return false;
        slot_kinds_free(kinds);
    }
    return true;
}

// The error code says little, so the reason is printed. An exception of the caller's stays pending.
static jvmtiError check_code(Context *context, Class *class, const ClassFile *new) {
    Object *callers = take_exception(context);
    HOLD(context, callers);
    ClassFileError error;
    if (verify_class(context, class, new) && !is_runnable(new, &error))
        throw_class_file_error(context, class_java_name(class), &error);
    Object *refusal = context->exception;
    context->exception = callers;
    if (!refusal) return JVMTI_ERROR_NONE;
    const Object *message = field_value(library.detail_message, refusal)->ref;
    char *reason = is_instance(message, library.string) ? string_to_text(message) : NULL;
    report("note: a new class file fails verification: %s: %s", class_java_name(refusal->class),
           reason ? reason : class_java_name(class));
    free(reason);
    return JVMTI_ERROR_FAILS_VERIFICATION;
}

static jvmtiError check_replacement(Class *class, const ClassFile *new) {
    const ClassFile *old = class->version->file;
    if (new->name != old->name) return JVMTI_ERROR_NAMES_DONT_MATCH;
    TRY(check_hierarchy(class, new));
    if ((old->access ^ new->access) & ~ACC_SUPER)
        return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED;
    if (!same_attributes(old, new))
        return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED;
    if (!same_fields(old, new)) return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED;
    TRY(check_methods(class, new));
    if (fault_points.skips_verification(class)) return JVMTI_ERROR_NONE;
    return check_code(&thread_current()->context, class, new);
}

jvmtiError read_replacement(Class *class, const Bytes *bytes, ClassFile **file) {
    ClassFileError fault;
    ClassFile *new = class_file_read(bytes->data, bytes->length, &fault);
    if (!new) {
        return fault.kind == CLASS_FILE_UNSUPPORTED_VERSION ? JVMTI_ERROR_UNSUPPORTED_VERSION
                                                            : JVMTI_ERROR_INVALID_CLASS_FORMAT;
    }
    jvmtiError error = check_replacement(class, new);
    if (error == JVMTI_ERROR_NONE)
        *file = new;
    else
        class_file_free(new);
    return error;
}
