#include "runtime/properties.h"

Vector properties;

Property *property_find(const char *key) {
    FOR_EACH(Property, property, &properties) {
        if (strcmp(property->key, key) == 0) return property;
    }
    return NULL;
}

const char *property_get(const char *key) {
    const Property *property = property_find(key);
    return property ? property->value : NULL;
}

Property *property_set(const char *key, const char *value) {
    Property *property = property_find(key);
    if (!property) {
        property = NEW(Property);
        *property = (Property){.key = must_strdup(key), .writable = true};
        vector_push(&properties, property);
    }
    char *old_value = property->value; // may be what `value` points into
    property->value = must_strdup(value);
    free(old_value);
    return property;
}
