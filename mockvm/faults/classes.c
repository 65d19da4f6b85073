// Faults in the functions that describe, watch or replace a class.
#include "classfile/opcodes.h"
#include "faults/fault.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/members.h"

static jvmtiError leave_exception(jvmtiError error) {
    const char *name = error == JVMTI_ERROR_INVALID_CLASS_FORMAT ? "java/lang/ClassFormatError"
                       : error == JVMTI_ERROR_FAILS_VERIFICATION ? "java/lang/VerifyError"
                                                                 : NULL;
    if (name) throw_new(&thread_current()->context, name, "the new class file is refused");
    return error;
}

static jvmtiError redefine_and_throw(Env *env, jint count, const jvmtiClassDefinition *classes) {
    return leave_exception(BELOW(redefinition_throws).RedefineClasses(env, count, classes));
}

static jvmtiError retransform_and_throw(Env *env, jint count, const jclass *classes) {
    return leave_exception(BELOW(redefinition_throws).RetransformClasses(env, count, classes));
}

INSTALL(redefinition_throws) {
    jvmti_bodies.RedefineClasses = redefine_and_throw;
    jvmti_bodies.RetransformClasses = retransform_and_throw;
}

static bool is_boot_class(const Class *class) {
    return class->loader == &boot_loader;
}

INSTALL(boot_class_unverified) {
    fault_points.skips_verification = is_boot_class;
}

static bool is_inherited(jclass klass, jfieldID id) {
    Class *class;
    Field *field;
    return !get_class(klass, &class) && !get_field(klass, id, &field) && field->class != class;
}

// An access looks only among the watches of the declaring class, so no other has any effect.
#define FILE_UNDER_GIVEN_CLASS(Function)                                        \
    static jvmtiError misfile_##Function(Env *env, jclass klass, jfieldID id) { \
        if (is_inherited(klass, id)) return JVMTI_ERROR_NONE;                   \
        return BELOW(inherited_watch_lost).Function(env, klass, id);            \
    }
#define EACH_WATCH_FUNCTION(X) \
    X(SetFieldAccessWatch)     \
    X(ClearFieldAccessWatch) X(SetFieldModificationWatch) X(ClearFieldModificationWatch)
EACH_WATCH_FUNCTION(FILE_UNDER_GIVEN_CLASS)

INSTALL(inherited_watch_lost) {
#define WRAP(Function) jvmti_bodies.Function = misfile_##Function;
    EACH_WATCH_FUNCTION(WRAP)
}

static jvmtiError mask_field_modifiers(Env *env, jclass klass, jfieldID id, jint *modifiers) {
    TRY(BELOW(synthetic_flag_masked).GetFieldModifiers(env, klass, id, modifiers));
    *modifiers &= ~ACC_SYNTHETIC;
    return JVMTI_ERROR_NONE;
}

static jvmtiError mask_method_modifiers(Env *env, jmethodID id, jint *modifiers) {
    TRY(BELOW(synthetic_flag_masked).GetMethodModifiers(env, id, modifiers));
    *modifiers &= ~ACC_SYNTHETIC;
    return JVMTI_ERROR_NONE;
}

INSTALL(synthetic_flag_masked) {
    jvmti_bodies.GetFieldModifiers = mask_field_modifiers;
    jvmti_bodies.GetMethodModifiers = mask_method_modifiers;
}

static jvmtiError lose_interface_counts(Env *env, jmethodID id, jint *length,
                                        unsigned char **code) {
    TRY(BELOW(interface_count_lost).GetBytecodes(env, id, length, code));
    for (uint32_t pc = 0; pc < (uint32_t)*length; pc += instruction_length(*code, pc)) {
        if ((*code)[pc] == OP_INVOKEINTERFACE) (*code)[pc + 3] = 0;
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(interface_count_lost) {
    jvmti_bodies.GetBytecodes = lose_interface_counts;
}

// The length of an entry of a well-formed pool, with its tag.
static size_t constant_length(const uint8_t *entry) {
    switch (*entry) {
    case CONSTANT_UTF8: return 3 + (size_t)read_u2(entry + 1);
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: return 3;
    case CONSTANT_METHOD_HANDLE: return 4;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: return 9;
    default: return 5;
    }
}

static jvmtiError lose_handle_targets(Env *env, jclass klass, jint *count, jint *length,
                                      unsigned char **pool) {
    TRY(BELOW(handle_target_lost).GetConstantPool(env, klass, count, length, pool));
    for (uint8_t *entry = *pool; entry < *pool + *length; entry += constant_length(entry)) {
        if (*entry == CONSTANT_METHOD_HANDLE) entry[2] = entry[3] = 0;
    }
    return JVMTI_ERROR_NONE;
}

INSTALL(handle_target_lost) {
    jvmti_bodies.GetConstantPool = lose_handle_targets;
}

// Makes the class select the code that the interface had in its previous version.
static void keep_old_defaults(Class *class, Class *interface) {
    Version *old = interface->version->previous;
    for (uint16_t i = 0; i < old->file->method_count; i++) {
        const MethodInfo *info = &old->file->methods[i];
        Method *method = declared_method(interface, info->name, info->descriptor);
        if (!info->code || find_method(class, info->name, info->descriptor) != method) continue;
        Method *stale = method_create(old, info);
        stale->obsolete = true;
        vector_push(&interface->obsolete_methods, stale);
        map_put(&class->selections, method, stale);
        method->last_selection.receiver = NULL;
    }
}

// Only the classes that were replaced, and their subclasses, get new dispatch tables.
static void skip_implementers(Vector *replaced) {
    FOR_EACH(Class, class, &all_classes) {
        bool is_rebuilt = is_interface(class);
        for (Class *above = class; above; above = above->super)
            is_rebuilt |= vector_contains(replaced, above);
        FOR_EACH(Class, interface, &class->all_interfaces) {
            if (!is_rebuilt && vector_contains(replaced, interface))
                keep_old_defaults(class, interface);
        }
    }
    vector_clear(replaced);
}

static void add_class(Vector *classes, jclass klass) {
    Class *class;
    if (!get_class(klass, &class)) vector_push(classes, class);
}

static jvmtiError redefine_alone(Env *env, jint count, const jvmtiClassDefinition *classes) {
    TRY(BELOW(old_default_method_runs).RedefineClasses(env, count, classes));
    Vector replaced = {0};
    for (jint i = 0; i < count; i++)
        add_class(&replaced, classes[i].klass);
    skip_implementers(&replaced);
    return JVMTI_ERROR_NONE;
}

static jvmtiError retransform_alone(Env *env, jint count, const jclass *classes) {
    TRY(BELOW(old_default_method_runs).RetransformClasses(env, count, classes));
    Vector replaced = {0};
    for (jint i = 0; i < count; i++)
        add_class(&replaced, classes[i]);
    skip_implementers(&replaced);
    return JVMTI_ERROR_NONE;
}

INSTALL(old_default_method_runs) {
    jvmti_bodies.RedefineClasses = redefine_alone;
    jvmti_bodies.RetransformClasses = retransform_alone;
}
