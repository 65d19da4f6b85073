#include "classfile/descriptor.h"

Kind kind_of(char type) {
    switch (type) {
    case 'V': return KIND_NONE;
    case 'J': return KIND_LONG;
    case 'F': return KIND_FLOAT;
    case 'D': return KIND_DOUBLE;
    case 'L':
    case '[': return KIND_REFERENCE;
    default: return KIND_INT;
    }
}

const char *descriptor_skip(const char *type) {
    while (*type == '[')
        type++;
    return (*type == 'L' ? strchr(type, ';') : type) + 1;
}

const char *descriptor_result(const char *method_descriptor) {
    // A search for ')' would not do: a class name may hold one.
    const char *type = method_descriptor + 1;
    while (*type != ')')
        type = descriptor_skip(type);
    return type + 1;
}

int descriptor_parameter_count(const char *method_descriptor) {
    int count = 0;
    FOR_EACH_PARAMETER(type, method_descriptor) count++;
    return count;
}

int descriptor_parameter_slots(const char *method_descriptor) {
    int slots = 0;
    FOR_EACH_PARAMETER(type, method_descriptor) slots += kind_width(kind_of(*type));
    return slots;
}

Symbol descriptor_class_name(const char *type) {
    size_t length = descriptor_skip(type) - type;
    return *type == 'L' ? symbol_of(type + 1, length - 2) : symbol_of(type, length);
}

// Just past the name with slashes that starts here, or NULL if a part of it is empty.
static const char *past_name(const char *text) {
    static const bool ENDS_PART[UINT8_MAX + 1] = {
        ['\0'] = true, ['/'] = true, [';'] = true, ['.'] = true, ['['] = true};
    for (const char *part = text;; text++) {
        if (!ENDS_PART[(uint8_t)*text]) continue;
        if (text == part) return NULL;
        if (*text != '/') return text;
        part = text + 1;
    }
}

// Just past the field type that starts here, or NULL if none does.
static const char *past_type(const char *text) {
    const char *element = text;
    while (*element == '[')
        element++;
    if (element - text > MAX_DIMENSIONS) return NULL;
    if (*element != 'L') return *element && strchr("ZBCSIJFD", *element) ? element + 1 : NULL;
    const char *end = past_name(element + 1);
    return end && *end == ';' ? end + 1 : NULL;
}

bool is_field_descriptor(const char *text) {
    const char *end = past_type(text);
    return end && !*end;
}

bool is_method_descriptor(const char *text) {
    if (*text++ != '(') return false;
    while (text && *text != ')')
        text = past_type(text);
    return text && (strcmp(text, ")V") == 0 || is_field_descriptor(text + 1));
}

bool is_class_name(const char *text) {
    const char *end = *text == '[' ? past_type(text) : past_name(text);
    return end && !*end;
}
