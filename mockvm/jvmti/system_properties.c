// The System Properties group.
#include "jvmti/functions.h"
#include "runtime/properties.h"

jvmtiError jvmti_GetSystemProperties(UNUSED Env *env, jint *count_ptr, char ***property_ptr) {
    TRY(give_memory(properties.count * sizeof(char *), property_ptr));
    char **key = *property_ptr;
    FOR_EACH(Property, property, &properties) TRY(give_text(property->key, key++));
    *count_ptr = (jint)properties.count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetSystemProperty(UNUSED Env *env, const char *property, char **value_ptr) {
    const char *value = property_get(property);
    return value ? give_text(value, value_ptr) : JVMTI_ERROR_NOT_AVAILABLE;
}

jvmtiError jvmti_SetSystemProperty(UNUSED Env *env, const char *property, const char *value_ptr) {
    const Property *known = property_find(property);
    if (!known || !known->writable) return JVMTI_ERROR_NOT_AVAILABLE;
    if (value_ptr) property_set(property, value_ptr);
    return JVMTI_ERROR_NONE;
}
