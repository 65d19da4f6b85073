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

void map_reserve(Map *map, uint32_t count) {
    if (count <= map->capacity / 4 * 3) return;
    Map old = *map;
    for (map->capacity = 8; count > map->capacity / 4 * 3; map->capacity *= 2)
        continue;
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
    map_reserve(map, map->count + 1);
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
