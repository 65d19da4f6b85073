#include "runtime/strings.h"

#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/members.h"

static Map interned_by_text;
static Vector interned;

static Object *new_chars(int32_t length) {
    static Class *char_array;
    if (!char_array) char_array = array_class_of(primitive_class('C'));
    return new_array(char_array, length);
}

static Object *string_from_chars(const uint16_t *chars, int32_t length) {
    Object *array = new_chars(length), *string = new_object(library.string);
    if (length) memcpy(array->fields, chars, length * sizeof *chars);
    field_value(library.string_value, string)->ref = array;
    return string;
}

// A byte that starts no whole sequence stands for itself.
static uint32_t next_code_point(const uint8_t **text) {
    const uint8_t *at = (*text)++;
    int more = *at >= 0xF8 ? 0 : (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
    uint32_t point = more ? *at & (0x3F >> more) : *at;
    for (int i = 1; i <= more; i++) {
        if ((at[i] & 0xC0) != 0x80) return *at;
        point = point << 6 | (at[i] & 0x3F);
    }
    *text += more;
    return point;
}

uint16_t *text_to_chars(const char *text, int32_t *count) {
    uint16_t *chars = must_malloc(strlen(text) * sizeof *chars);
    int32_t length = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t point = next_code_point(&at);
        if (point > 0xFFFF) {
            chars[length++] = 0xD7C0 + (point >> 10);
            point = 0xDC00 | (point & 0x3FF);
        }
        chars[length++] = point;
    }
    *count = length;
    return chars;
}

Object *string_from_text(const char *text) {
    int32_t length;
    uint16_t *chars = text_to_chars(text, &length);
    Object *string = string_from_chars(chars, length);
    free(chars);
    return string;
}

char *chars_to_text(const uint16_t *chars, int32_t length) {
    char *text = must_malloc((size_t)length * 3 + 1), *at = text;
    for (int32_t i = 0; i < length; i++) {
        uint16_t unit = chars[i];
        if (unit && unit < 0x80) {
            *at++ = unit;
            continue;
        }
        if (unit >= 0x800) *at++ = 0xE0 | unit >> 12;
        *at++ = unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3F) : 0xC0 | unit >> 6;
        *at++ = 0x80 | (unit & 0x3F);
    }
    *at = '\0';
    return text;
}

Object *string_chars(const Object *string) {
    // Stores into fields are not verified, so neither class is certain.
    Object *chars =
        string->class == library.string ? string->fields[library.string_value->slot].ref : NULL;
    return chars && chars->class->element_type == 'C' ? chars : new_chars(0);
}

char *string_to_text(const Object *string) {
    const Object *chars = string_chars(string);
    return chars_to_text(ELEMENTS(const uint16_t, chars), chars->length);
}

Object *string_intern(Object *string) {
    char *text = string_to_text(string);
    Symbol key = symbol(text);
    free(text);
    Object *known = map_get(&interned_by_text, key);
    if (known) return known;
    map_put(&interned_by_text, key, string);
    vector_push(&interned, string);
    return string;
}

Object *string_constant(const char *text) {
    Object *known = map_get(&interned_by_text, symbol(text));
    return known ? known : string_intern(string_from_text(text));
}

void for_each_interned_string(void (*visit)(Object *string)) {
    FOR_EACH(Object, string, &interned) visit(string);
}
