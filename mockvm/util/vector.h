// A growing array of pointers. All zeros is an empty one.
#pragma once

#include "util/memory.h"

typedef struct {
    void **items;
    uint32_t count, capacity;
} Vector;

// The body may push to the vector and may return, but `break` acts as `continue`.
#define FOR_EACH(type, item, vector)                                                      \
    for (uint32_t item##_at = 0; item##_at < (vector)->count; item##_at++)                \
        for (type *item = (vector)->items[item##_at], **item##_once = &item; item##_once; \
             item##_once = NULL)

void vector_push(Vector *vector, void *item);
void *vector_pop(Vector *vector);
bool vector_contains(const Vector *vector, const void *item);
// Both keep the order. The second searches from the end, and says whether it found the item.
void vector_remove_at(Vector *vector, uint32_t index);
bool vector_remove(Vector *vector, const void *item);
// Frees the array and not the items.
void vector_clear(Vector *vector);
