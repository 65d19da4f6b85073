// The Method group, without the prefixes of native methods.
#include "jvmti/functions.h"
#include "runtime/settings.h"

static jvmtiError get_java_method(jmethodID id, Method **method) {
    TRY(get_method(id, method));
    return (*method)->access & ACC_NATIVE ? JVMTI_ERROR_NATIVE_METHOD : JVMTI_ERROR_NONE;
}

// An abstract method reads as one with no instructions and no tables.
static jvmtiError get_code(jmethodID id, const Code **code) {
    static const Code empty;
    Method *method;
    TRY(get_java_method(id, &method));
    *code = method->code ? method->code : &empty;
    return JVMTI_ERROR_NONE;
}

static jvmtiError test_flag(jmethodID id, uint16_t flag, jboolean *result) {
    Method *method;
    TRY(get_method(id, &method));
    *result = (method->access & flag) != 0;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetMethodName(Env *env UNUSED, jmethodID id, char **name_ptr, char **signature_ptr,
                               char **generic_ptr) {
    Method *method;
    TRY(get_method(id, &method));
    TRY(give_text(method->name, name_ptr));
    TRY(give_text(method->descriptor, signature_ptr));
    return give_text(method->info->generic_signature, generic_ptr);
}

jvmtiError jvmti_GetMethodDeclaringClass(Env *env UNUSED, jmethodID id,
                                         jclass *declaring_class_ptr) {
    Method *method;
    TRY(get_method(id, &method));
    *declaring_class_ptr = give_reference(method->class->mirror);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetMethodModifiers(Env *env UNUSED, jmethodID id, jint *modifiers_ptr) {
    Method *method;
    TRY(get_method(id, &method));
    *modifiers_ptr = method->access;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetMaxLocals(Env *env UNUSED, jmethodID id, jint *max_ptr) {
    const Code *code;
    TRY(get_code(id, &code));
    *max_ptr = code->max_locals;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetArgumentsSize(Env *env UNUSED, jmethodID id, jint *size_ptr) {
    Method *method;
    TRY(get_java_method(id, &method));
    *size_ptr = method->argument_slots;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLineNumberTable(Env *env UNUSED, jmethodID id, jint *entry_count_ptr,
                                    jvmtiLineNumberEntry **table_ptr) {
    const Code *code;
    TRY(get_code(id, &code));
    if (!code->has_line_table) return JVMTI_ERROR_ABSENT_INFORMATION;
    TRY(give_memory(code->line_count * sizeof **table_ptr, table_ptr));
    for (uint32_t i = 0; i < code->line_count; i++)
        (*table_ptr)[i] = (jvmtiLineNumberEntry){code->lines[i].start, code->lines[i].line};
    *entry_count_ptr = (jint)code->line_count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetMethodLocation(Env *env UNUSED, jmethodID id, jlocation *start_location_ptr,
                                   jlocation *end_location_ptr) {
    const Code *code;
    TRY(get_code(id, &code));
    *start_location_ptr = code->length ? 0 : -1;
    *end_location_ptr = (jlocation)code->length - 1;
    return JVMTI_ERROR_NONE;
}

static jvmtiError give_variable(const LocalEntry *local, jvmtiLocalVariableEntry *entry) {
    entry->start_location = local->start;
    entry->length = local->length;
    entry->slot = local->slot;
    TRY(give_text(local->name, &entry->name));
    TRY(give_text(local->descriptor, &entry->signature));
    return give_text(local->generic_signature, &entry->generic_signature);
}

static bool has_any_variable_table(const Class *class) {
    FOR_EACH(Method, method, &class->methods) {
        if (method->code && method->code->has_local_table) return true;
    }
    return false;
}

jvmtiError jvmti_GetLocalVariableTable(Env *env UNUSED, jmethodID id, jint *entry_count_ptr,
                                       jvmtiLocalVariableEntry **table_ptr) {
    const Code *code;
    TRY(get_code(id, &code));
    bool is_present = code->has_local_table || (settings.choices.variable_tables_by_class &&
                                                has_any_variable_table(method_of_id(id)->class));
    if (!is_present) return JVMTI_ERROR_ABSENT_INFORMATION;
    TRY(give_memory(code->local_count * sizeof **table_ptr, table_ptr));
    for (uint32_t i = 0; i < code->local_count; i++)
        TRY(give_variable(&code->locals[i], &(*table_ptr)[i]));
    *entry_count_ptr = (jint)code->local_count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetBytecodes(Env *env UNUSED, jmethodID id, jint *bytecode_count_ptr,
                              unsigned char **bytecodes_ptr) {
    const Code *code;
    TRY(get_code(id, &code));
    TRY(give_copy(code->bytes, code->length, bytecodes_ptr));
    *bytecode_count_ptr = (jint)code->length;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IsMethodNative(Env *env UNUSED, jmethodID id, jboolean *is_native_ptr) {
    return test_flag(id, ACC_NATIVE, is_native_ptr);
}

jvmtiError jvmti_IsMethodSynthetic(Env *env UNUSED, jmethodID id, jboolean *is_synthetic_ptr) {
    return test_flag(id, ACC_SYNTHETIC, is_synthetic_ptr);
}

jvmtiError jvmti_IsMethodObsolete(Env *env UNUSED, jmethodID id, jboolean *is_obsolete_ptr) {
    Method *method;
    TRY(get_method(id, &method));
    *is_obsolete_ptr = method->obsolete;
    return JVMTI_ERROR_NONE;
}
