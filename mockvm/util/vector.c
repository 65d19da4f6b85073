#include "util/vector.h"

void vector_push(Vector *vector, void *item) {
    if (vector->count == vector->capacity) {
        vector->capacity = vector->capacity ? vector->capacity * 2 : 4;
        vector->items = must_realloc(vector->items, vector->capacity * sizeof(void *));
    }
    vector->items[vector->count++] = item;
}

void *vector_pop(Vector *vector) {
    return vector->count ? vector->items[--vector->count] : NULL;
}

bool vector_contains(const Vector *vector, const void *item) {
    for (uint32_t i = 0; i < vector->count; i++) {
        if (vector->items[i] == item) return true;
    }
    return false;
}

void vector_remove_at(Vector *vector, uint32_t index) {
    vector->count--;
    memmove(vector->items + index, vector->items + index + 1,
            (vector->count - index) * sizeof(void *));
}

bool vector_remove(Vector *vector, const void *item) {
    for (uint32_t i = vector->count; i-- > 0;) {
        if (vector->items[i] != item) continue;
        vector_remove_at(vector, i);
        return true;
    }
    return false;
}

void vector_clear(Vector *vector) {
    free(vector->items);
    *vector = (Vector){0};
}
