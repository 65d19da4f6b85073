// Allocation that cannot fail: the VM ends with a message when the host has no memory left.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define NEW(type) ((type *)must_calloc(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)must_calloc((count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))
#define UNUSED __attribute__((unused))
#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))

NEVER_NULL void *must_malloc(size_t size);
NEVER_NULL void *must_calloc(size_t count, size_t size);
NEVER_NULL void *must_realloc(void *memory, size_t size);
NEVER_NULL void *must_copy(const void *memory, size_t size);
NEVER_NULL char *must_strdup(const char *text);

// The caller frees the result.
NEVER_NULL PRINTF(1) char *text_format(const char *format, ...);
NEVER_NULL char *text_vformat(const char *format, va_list arguments);
