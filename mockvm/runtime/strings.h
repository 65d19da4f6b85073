// Java strings. Text in C is modified UTF-8, though four-byte sequences are read too.
#pragma once

#include "runtime/object.h"

NEVER_NULL Object *string_from_text(const char *text);

// The caller frees the text.
NEVER_NULL char *string_to_text(const Object *string);
NEVER_NULL char *chars_to_text(const uint16_t *chars, int32_t length);
// The caller frees the result.
NEVER_NULL uint16_t *text_to_chars(const char *text, int32_t *count);
// The char[] inside. A string whose constructor has not run reads as empty.
NEVER_NULL Object *string_chars(const Object *string);

// Interned strings are never collected.
NEVER_NULL Object *string_intern(Object *string);
NEVER_NULL Object *string_constant(const char *text);
// Calls back for each, in the order of interning.
void for_each_interned_string(void (*visit)(Object *string));
