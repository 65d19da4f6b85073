#pragma once

#include "util/memory.h"

// Eight bytes a step, since every start of the VM hashes thousands of names.
static inline uint32_t hash_bytes(const void *bytes, size_t length) {
    const uint8_t *at = bytes;
    uint64_t hash = length, word;
    for (; length >= sizeof word; at += sizeof word, length -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    while (length-- > 0)
        hash = hash * 31 + *at++;
    return (uint32_t)hash;
}
