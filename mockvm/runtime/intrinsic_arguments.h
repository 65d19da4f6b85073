// The arguments and results of intrinsics. Each function gives NULL or false after throwing.
#pragma once

#include "runtime/intrinsics.h"

Class *require_class(Context *context, Value mirror);
// The caller frees the text.
char *require_text(Context *context, Value string);
bool require_range(Context *context, const Object *array, int32_t offset, int32_t length);
// The start of a range of a byte[].
const uint8_t *require_bytes(Context *context, Value array, int32_t offset, int32_t length);

Object *allocate_byte_array(Context *context, const Bytes *content);
