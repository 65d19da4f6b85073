// Two kinds of table from an address to a record.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zeroed memory. The process ends if there is none, since the rules cannot do with half a record.
void *new_record(size_t size);

static inline uint64_t scatter(const void *key) {
    uint64_t product = (uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ product >> 32;
}

// For one thread at a time. Its records are all of one size, and move when it changes. The keys are
// stored inverted, so that the search for lost memory (leaks.c) does not take them for pointers.
typedef struct {
    uintptr_t *slots;
    size_t capacity, count, slot_words;
} Table;

// A slot is the inverted key, or 0 if it is empty, and then the record.
static inline uintptr_t *table_slot(const Table *table, size_t index) {
    return table->slots + (index & (table->capacity - 1)) * table->slot_words;
}

// Of the key's slot, or else of the empty one where it belongs.
static inline size_t table_index(const Table *table, const void *key) {
    size_t index = scatter(key);
    while (*table_slot(table, index) && *table_slot(table, index) != ~(uintptr_t)key)
        index++;
    return index;
}

static inline void *table_find(const Table *table, const void *key) {
    uintptr_t *slot = table->count ? table_slot(table, table_index(table, key)) : NULL;
    return slot && *slot ? slot + 1 : NULL;
}

// The record that the key has, or else a new one of zeroes.
void *table_put(Table *table, const void *key, size_t size);
void table_remove(Table *table, const void *key);
// The next record, or NULL. `cursor` starts at 0.
void *table_next(const Table *table, size_t *cursor, const void **key);

// For any number of threads, with no lock: a record is never removed, but a newer one of the same
// key hides it. A record begins with a Registered.
typedef struct Registered {
    struct Registered *next;
    uintptr_t inverted_key;
} Registered;

enum { REGISTRY_BUCKETS = 1 << 13 };

typedef struct {
    Registered *_Atomic buckets[REGISTRY_BUCKETS];
    atomic_size_t count;
} Registry;

void registry_add(Registry *registry, Registered *record, const void *key);
void *registry_find(Registry *registry, const void *key);
// The next older record of the same key, or NULL.
void *registry_older(const Registered *record);

#define FOR_EACH_REGISTERED(Type, record, registry)                      \
    for (size_t bucket = 0; bucket < REGISTRY_BUCKETS; bucket++)         \
        for (Type *record = (Type *)(registry)->buckets[bucket]; record; \
             record = (Type *)((Registered *)record)->next)
