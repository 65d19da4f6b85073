// The Field group.
#include "jvmti/functions.h"

// Redefinition may change it, so it is read from the current version.
static Symbol generic_signature_of(const Field *field) {
    const ClassFile *file = field->class->version->file;
    Symbol generic = NULL;
    for (uint16_t i = 0; i < file->field_count; i++) {
        const FieldInfo *info = &file->fields[i];
        if (info->name == field->name && info->descriptor == field->descriptor)
            generic = info->generic_signature;
    }
    return generic;
}

jvmtiError jvmti_GetFieldName(Env *env UNUSED, jclass klass, jfieldID id, char **name_ptr,
                              char **signature_ptr, char **generic_ptr) {
    Field *field;
    TRY(get_field(klass, id, &field));
    TRY(give_text(field->name, name_ptr));
    TRY(give_text(field->descriptor, signature_ptr));
    return give_text(generic_signature_of(field), generic_ptr);
}

jvmtiError jvmti_GetFieldDeclaringClass(Env *env UNUSED, jclass klass, jfieldID id,
                                        jclass *declaring_class_ptr) {
    Field *field;
    TRY(get_field(klass, id, &field));
    *declaring_class_ptr = give_reference(field->class->mirror);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetFieldModifiers(Env *env UNUSED, jclass klass, jfieldID id,
                                   jint *modifiers_ptr) {
    Field *field;
    TRY(get_field(klass, id, &field));
    *modifiers_ptr = field->access;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IsFieldSynthetic(Env *env UNUSED, jclass klass, jfieldID id,
                                  jboolean *is_synthetic_ptr) {
    Field *field;
    TRY(get_field(klass, id, &field));
    *is_synthetic_ptr = (field->access & ACC_SYNTHETIC) != 0;
    return JVMTI_ERROR_NONE;
}
