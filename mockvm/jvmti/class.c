// The Class group, without RedefineClasses and RetransformClasses.
#include "jvmti/functions.h"
#include "runtime/library.h"
#include "runtime/loader.h"

static jvmtiError give_mirrors(const Vector *classes, jint *count, jclass **result) {
    Vector mirrors = {0};
    FOR_EACH(Class, class, classes) vector_push(&mirrors, class->mirror);
    jvmtiError error = give_references(&mirrors, count, result);
    vector_clear(&mirrors);
    return error;
}

// ABSENT_INFORMATION for an array or a primitive class.
static jvmtiError get_class_file(jclass klass, const ClassFile **file) {
    Class *class;
    TRY(get_class(klass, &class));
    if (!class->version) return JVMTI_ERROR_ABSENT_INFORMATION;
    *file = class->version->file;
    return JVMTI_ERROR_NONE;
}

static jvmtiError get_prepared_class(jclass klass, Class **class) {
    TRY(get_class(klass, class));
    return (*class)->state == CLASS_LOADED ? JVMTI_ERROR_CLASS_NOT_PREPARED : JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLoadedClasses(Env *env UNUSED, jint *class_count_ptr, jclass **classes_ptr) {
    Vector classes = {0};
    FOR_EACH(Class, class, &all_classes) {
        if (!class->primitive) vector_push(&classes, class);
    }
    jvmtiError error = give_mirrors(&classes, class_count_ptr, classes_ptr);
    vector_clear(&classes);
    return error;
}

static void push_arrays_of(Vector *classes, const Class *element) {
    for (Class *array = element->array; array; array = array->array)
        vector_push(classes, array);
}

jvmtiError jvmti_GetClassLoaderClasses(Env *env UNUSED, jobject initiating_loader,
                                       jint *class_count_ptr, jclass **classes_ptr) {
    Object *object = dereference(initiating_loader);
    if (initiating_loader && !is_instance(object, library.class_loader))
        return JVMTI_ERROR_INVALID_OBJECT;
    Vector classes = {0};
    FOR_EACH(Class, class, &loader_of(object)->classes) {
        vector_push(&classes, class);
        push_arrays_of(&classes, class);
    }
    if (!object) {
        for (const char *type = "ZBCSIJFD"; *type; type++)
            push_arrays_of(&classes, primitive_class(*type));
    }
    jvmtiError error = give_mirrors(&classes, class_count_ptr, classes_ptr);
    vector_clear(&classes);
    return error;
}

jvmtiError jvmti_GetClassSignature(Env *env UNUSED, jclass klass, char **signature_ptr,
                                   char **generic_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    TRY(give_text(class->signature, signature_ptr));
    return give_text(class->version ? class->version->file->generic_signature : NULL, generic_ptr);
}

static jint status_of(const Class *class) {
    enum { LINKED = JVMTI_CLASS_STATUS_VERIFIED | JVMTI_CLASS_STATUS_PREPARED };
    static const jint by_state[] = {
        [CLASS_LOADED] = 0,
        [CLASS_PREPARED] = LINKED,
        [CLASS_INITIALIZING] = LINKED,
        [CLASS_INITIALIZED] = LINKED | JVMTI_CLASS_STATUS_INITIALIZED,
        [CLASS_FAILED] = LINKED | JVMTI_CLASS_STATUS_ERROR,
    };
    if (class->primitive) return JVMTI_CLASS_STATUS_PRIMITIVE;
    return class->component ? JVMTI_CLASS_STATUS_ARRAY : by_state[class->state];
}

jvmtiError jvmti_GetClassStatus(Env *env UNUSED, jclass klass, jint *status_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    *status_ptr = status_of(class);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetSourceFileName(Env *env UNUSED, jclass klass, char **source_name_ptr) {
    const ClassFile *file;
    TRY(get_class_file(klass, &file));
    if (!file->source_file) return JVMTI_ERROR_ABSENT_INFORMATION;
    return give_text(file->source_file, source_name_ptr);
}

jvmtiError jvmti_GetClassModifiers(Env *env UNUSED, jclass klass, jint *modifiers_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    // Reflection leaves ACC_SUPER out.
    int super = class->version ? class->version->file->access & ACC_SUPER : 0;
    *modifiers_ptr = class_modifiers(class) | super;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetClassMethods(Env *env UNUSED, jclass klass, jint *method_count_ptr,
                                 jmethodID **methods_ptr) {
    Class *class;
    TRY(get_prepared_class(klass, &class));
    TRY(give_memory(class->methods.count * sizeof(jmethodID), methods_ptr));
    for (uint32_t i = 0; i < class->methods.count; i++)
        (*methods_ptr)[i] = method_id(class->methods.items[i]);
    *method_count_ptr = (jint)class->methods.count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetClassFields(Env *env UNUSED, jclass klass, jint *field_count_ptr,
                                jfieldID **fields_ptr) {
    Class *class;
    TRY(get_prepared_class(klass, &class));
    TRY(give_memory(class->fields.count * sizeof(jfieldID), fields_ptr));
    for (uint32_t i = 0; i < class->fields.count; i++)
        (*fields_ptr)[i] = field_id(class->fields.items[i]);
    *field_count_ptr = (jint)class->fields.count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetImplementedInterfaces(Env *env UNUSED, jclass klass, jint *interface_count_ptr,
                                          jclass **interfaces_ptr) {
    Class *class;
    TRY(get_prepared_class(klass, &class));
    // An array is Cloneable and Serializable without declaring it.
    const Vector none = {0};
    return give_mirrors(class->component ? &none : &class->interfaces, interface_count_ptr,
                        interfaces_ptr);
}

jvmtiError jvmti_GetClassVersionNumbers(Env *env UNUSED, jclass klass, jint *minor_version_ptr,
                                        jint *major_version_ptr) {
    const ClassFile *file;
    TRY(get_class_file(klass, &file));
    *minor_version_ptr = file->minor_version;
    *major_version_ptr = file->major_version;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetConstantPool(Env *env UNUSED, jclass klass, jint *constant_pool_count_ptr,
                                 jint *constant_pool_byte_count_ptr,
                                 unsigned char **constant_pool_bytes_ptr) {
    const ClassFile *file;
    TRY(get_class_file(klass, &file));
    TRY(give_copy(file->pool_bytes, file->pool_length, constant_pool_bytes_ptr));
    *constant_pool_count_ptr = file->constant_count;
    *constant_pool_byte_count_ptr = (jint)file->pool_length;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IsInterface(Env *env UNUSED, jclass klass, jboolean *is_interface_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    *is_interface_ptr = is_interface(class);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IsArrayClass(Env *env UNUSED, jclass klass, jboolean *is_array_class_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    *is_array_class_ptr = class->component != NULL;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IsModifiableClass(Env *env UNUSED, jclass klass,
                                   jboolean *is_modifiable_class_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    *is_modifiable_class_ptr = class_is_modifiable(class);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetClassLoader(Env *env UNUSED, jclass klass, jobject *classloader_ptr) {
    Class *class;
    TRY(get_class(klass, &class));
    *classloader_ptr = give_reference(class->loader->object);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetSourceDebugExtension(Env *env UNUSED, jclass klass,
                                         char **source_debug_extension_ptr) {
    const ClassFile *file;
    TRY(get_class_file(klass, &file));
    if (!file->debug_extension) return JVMTI_ERROR_ABSENT_INFORMATION;
    return give_text(file->debug_extension, source_debug_extension_ptr);
}
