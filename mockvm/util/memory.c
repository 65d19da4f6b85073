#include "util/memory.h"

#include <stdio.h>

#include "util/report.h"

static void *checked(void *memory) {
    if (!memory) fatal("the host has no memory left");
    return memory;
}

void *must_malloc(size_t size) {
    return checked(malloc(size ? size : 1));
}

void *must_calloc(size_t count, size_t size) {
    return checked(count && size ? calloc(count, size) : calloc(1, 1));
}

void *must_realloc(void *memory, size_t size) {
    return checked(realloc(memory, size ? size : 1));
}

void *must_copy(const void *memory, size_t size) {
    void *copy = must_malloc(size);
    return size ? memcpy(copy, memory, size) : copy;
}

char *must_strdup(const char *text) {
    return must_copy(text, strlen(text) + 1);
}

char *text_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}
