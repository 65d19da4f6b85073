// A hash map from pointers to pointers, neither of them NULL. All zeros is an empty one.
#pragma once

#include "util/memory.h"

typedef struct {
    const void *key;
    void *value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

// The order depends on addresses, so nothing that a program can see may follow it.
// The body must not add or remove a key.
#define FOR_EACH_ENTRY(entry, map) \
    for (MapEntry *entry = map_next((map), NULL); entry; entry = map_next((map), entry))

void *map_get(const Map *map, const void *key);
// Makes room for that many keys in all, which saves growing in steps.
void map_reserve(Map *map, uint32_t count);
void map_put(Map *map, const void *key, void *value);
// The value that the key had, or NULL.
void *map_remove(Map *map, const void *key);
MapEntry *map_next(const Map *map, MapEntry *after);
void map_clear(Map *map);
