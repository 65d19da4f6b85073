#include "util/map.h"

static uint32_t home_of(const Map *map, const void *key) {
    return (uint32_t)(((uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32) & (map->capacity - 1);
}

static MapEntry *place_of(const Map *map, const void *key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW_ARRAY(MapEntry, map->capacity);
    FOR_EACH_ENTRY(entry, &old) {
        *place_of(map, entry->key) = *entry;
    }
    free(old.entries);
}

void *map_get(const Map *map, const void *key) {
    return map->count ? place_of(map, key)->value : NULL;
}

void map_put(Map *map, const void *key, void *value) {
    if (map->count >= map->capacity / 4 * 3) grow(map);
    MapEntry *entry = place_of(map, key);
    if (!entry->key) map->count++;
    *entry = (MapEntry){key, value};
}

void *map_remove(Map *map, const void *key) {
    void *value = map_get(map, key);
    if (!value) return NULL;
    uint32_t mask = map->capacity - 1, hole = place_of(map, key) - map->entries;
    // Later entries of the run move up, so that no search stops short at the hole.
    for (uint32_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
    return value;
}

MapEntry *map_next(const Map *map, MapEntry *after) {
    for (uint32_t at = after ? after - map->entries + 1 : 0; at < map->capacity; at++) {
        if (map->entries[at].key) return &map->entries[at];
    }
    return NULL;
}

void map_clear(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
