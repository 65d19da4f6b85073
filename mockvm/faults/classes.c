// Faults in the functions that describe, watch or replace a class.
#include "classfile/opcodes.h"
#include "faults/fault.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"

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
