#include "runtime/intrinsic_arguments.h"

#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/strings.h"

Class *require_class(Context *context, Value mirror) {
    if (!require_instance(context, mirror.ref, library.class)) return NULL;
    Class *class = class_of_mirror(mirror.ref);
    if (!class) throw_new(context, "java/lang/InternalError", "a Class object that has no class");
    return class;
}

char *require_text(Context *context, Value string) {
    return require_instance(context, string.ref, library.string) ? string_to_text(string.ref)
                                                                 : NULL;
}

bool require_range(Context *context, const Object *array, int32_t offset, int32_t length) {
    if (offset >= 0 && length >= 0 && length <= array->length - offset) return true;
    throw_new(context, "java/lang/ArrayIndexOutOfBoundsException",
              "Range [%d, %d + %d) out of bounds for length %d", offset, offset, length,
              array->length);
    return false;
}

const uint8_t *require_bytes(Context *context, Value array, int32_t offset, int32_t length) {
    bool valid = require_instance(context, array.ref, array_class_of(primitive_class('B'))) &&
                 require_range(context, array.ref, offset, length);
    return valid ? ELEMENTS(uint8_t, array.ref) + offset : NULL;
}

Object *allocate_byte_array(Context *context, const Bytes *content) {
    if (content->length > INT32_MAX) {
        throw_new(context, "java/lang/OutOfMemoryError", "%zu bytes do not fit an array",
                  content->length);
        return NULL;
    }
    Object *array = allocate_array(context, array_class_of(primitive_class('B')), content->length);
    if (array && content->length) memcpy(array->fields, content->data, content->length);
    return array;
}
