// RedefineClasses and RetransformClasses. The hooks and the checks of all the classes come first,
// since they may block or fail. The new files are then installed with no other thread in between,
// so a call is all or nothing. Another call may install its files during the checks, but that
// changes nothing that they rely on: a class keeps its supertypes and its members.
#include "jvmti/breakpoint.h"
#include "jvmti/class_changes.h"
#include "jvmti/class_events.h"
#include "jvmti/compiled_code.h"
#include "jvmti/functions.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/redefinition.h"
#include "threads/fault_points.h"

typedef struct {
    Transformation class_file;
    ClassFile *accepted;
} Replacement;

static jvmtiError get_modifiable_class(jclass klass, Class **class) {
    TRY(get_class(klass, class));
    return class_is_modifiable(*class) ? JVMTI_ERROR_NONE : JVMTI_ERROR_UNMODIFIABLE_CLASS;
}

static void start_from(Replacement *replacement, Class *class, const uint8_t *bytes,
                       size_t length) {
    replacement->class_file =
        (Transformation){.redefined = class,
                         .loader = class->loader,
                         .name = class->name,
                         .domain = field_value(library.protection_domain, class->mirror)->ref};
    bytes_add(&replacement->class_file.bytes, bytes, length);
}

static void install(Replacement *replacements, jint count) {
    Vector contexts = {0};
    FOR_EACH_THREAD(thread, &platform_threads) vector_push(&contexts, &thread->context);
    FOR_EACH_THREAD(thread, &virtual_threads) vector_push(&contexts, &thread->context);
    Redefinition *redefinitions = NEW_ARRAY(Redefinition, count);
    for (jint i = 0; i < count; i++) {
        Replacement *each = &replacements[i];
        breakpoints_clear_class(each->class_file.redefined);
        redefinitions[i] = (Redefinition){each->class_file.redefined, each->accepted,
                                          each->class_file.retransform_base};
        each->class_file.retransform_base = (Bytes){0};
        each->accepted = NULL;
    }
    redefine_classes(redefinitions, count, &contexts);
    free(redefinitions);
    vector_clear(&contexts);
}

static jvmtiError replace(Replacement *replacements, jint count, bool is_retransformation) {
    Replacement *end = replacements + count;
    for (Replacement *each = replacements; each < end; each++)
        send_class_file_load_hook(thread_current(), &each->class_file, is_retransformation);
    for (Replacement *each = replacements; each < end; each++)
        TRY(read_replacement(each->class_file.redefined, &each->class_file.bytes, &each->accepted));
    UNDISTURBED(install(replacements, count));
    for (Replacement *each = replacements; each < end; each++)
        discard_compiled_code(thread_current(), each->class_file.redefined);
    return JVMTI_ERROR_NONE;
}

static void free_replacements(Replacement *replacements, jint count) {
    for (Replacement *each = replacements; each < replacements + count; each++) {
        bytes_clear(&each->class_file.bytes);
        bytes_clear(&each->class_file.retransform_base);
        if (each->accepted) class_file_free(each->accepted);
    }
    free(replacements);
}

static jvmtiError start_retransformation(Replacement *replacement, jclass klass) {
    Class *class;
    TRY(get_modifiable_class(klass, &class));
    const Version *version = class->version;
    if (version->retransform_base.data) {
        start_from(replacement, class, version->retransform_base.data,
                   version->retransform_base.length);
    } else {
        start_from(replacement, class, version->file->bytes, version->file->length);
        fault_points.class_file_rebuilt(class, &replacement->class_file.bytes);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RetransformClasses(Env *env UNUSED, jint class_count, const jclass *classes) {
    if (class_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    Replacement *replacements = NEW_ARRAY(Replacement, class_count);
    jvmtiError error = JVMTI_ERROR_NONE;
    for (jint i = 0; i < class_count && !error; i++)
        error = start_retransformation(&replacements[i], classes[i]);
    if (!error) error = replace(replacements, class_count, true);
    free_replacements(replacements, class_count);
    return error;
}

static jvmtiError start_redefinition(Replacement *replacement,
                                     const jvmtiClassDefinition *definition) {
    Class *class;
    TRY(get_modifiable_class(definition->klass, &class));
    if (!definition->class_bytes) return JVMTI_ERROR_NULL_POINTER;
    if (definition->class_byte_count <= 0) return JVMTI_ERROR_INVALID_CLASS_FORMAT;
    start_from(replacement, class, definition->class_bytes, definition->class_byte_count);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RedefineClasses(Env *env UNUSED, jint class_count,
                                 const jvmtiClassDefinition *class_definitions) {
    if (class_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    Replacement *replacements = NEW_ARRAY(Replacement, class_count);
    jvmtiError error = JVMTI_ERROR_NONE;
    for (jint i = 0; i < class_count && !error; i++)
        error = start_redefinition(&replacements[i], &class_definitions[i]);
    if (!error) error = replace(replacements, class_count, false);
    free_replacements(replacements, class_count);
    return error;
}
