// Finds out which things the process still has a pointer to, as a conservative collector would.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The address is inverted, or the search would find the list itself.
typedef struct {
    uintptr_t inverted;
    size_t size;
    void *owner; // this and `number` are the caller's
    uint32_t number;
    bool is_held;
} Sought;

// Sorts the list, and sets `is_held` where some word of writable memory points at or into the
// thing. If the system does not let the process read itself, all count as held.
void search_for_pointers(Sought *list, size_t count);
