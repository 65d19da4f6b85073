// A growing array of bytes, and big-endian numbers. All zeros is an empty array.
#pragma once

#include "util/memory.h"

typedef struct {
    uint8_t *data;
    size_t length, capacity;
} Bytes;

void bytes_add(Bytes *bytes, const void *data, size_t length);
void bytes_add_u1(Bytes *bytes, uint8_t value);
void bytes_add_u2(Bytes *bytes, uint16_t value);
void bytes_add_u4(Bytes *bytes, uint32_t value);
void bytes_clear(Bytes *bytes);
// Appends a whole regular file. False, with errno set, if it cannot be read.
bool bytes_add_file(Bytes *bytes, const char *path);

static inline uint16_t read_u2(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

static inline uint32_t read_u4(const uint8_t *at) {
    return (uint32_t)read_u2(at) << 16 | read_u2(at + 2);
}
