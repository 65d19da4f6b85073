#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

void *new_record(size_t size) {
    void *record = calloc(1, size);
    if (record) return record;
    (void)fputs("jvmti-gate validator: out of memory\n", stderr);
    abort();
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->slots = new_record(table->capacity * table->slot_words * sizeof(uintptr_t));
    for (size_t index = 0; index < old.capacity; index++) {
        const uintptr_t *slot = table_slot(&old, index);
        if (*slot)
            memcpy(table_slot(table, table_index(table, (void *)~*slot)), slot,
                   table->slot_words * sizeof *slot);
    }
    free(old.slots);
}

void *table_put(Table *table, const void *key, size_t size) {
    table->slot_words = 1 + (size + sizeof(uintptr_t) - 1) / sizeof(uintptr_t);
    if (2 * table->count >= table->capacity) grow(table);
    uintptr_t *slot = table_slot(table, table_index(table, key));
    table->count += !*slot;
    *slot = ~(uintptr_t)key;
    return slot + 1;
}

// A search ends at an empty slot, so each later record whose search passes the gap moves into it.
void table_remove(Table *table, const void *key) {
    if (!table_find(table, key)) return;
    size_t gap = table_index(table, key), mask = table->capacity - 1;
    size_t bytes = table->slot_words * sizeof(uintptr_t);
    for (size_t index = gap + 1; *table_slot(table, index); index++) {
        size_t home = scatter((void *)~*table_slot(table, index));
        if (((index - home) & mask) < ((index - gap) & mask)) continue;
        memcpy(table_slot(table, gap), table_slot(table, index), bytes);
        gap = index;
    }
    memset(table_slot(table, gap), 0, bytes);
    table->count--;
}

void *table_next(const Table *table, size_t *cursor, const void **key) {
    while (*cursor < table->capacity) {
        uintptr_t *slot = table_slot(table, (*cursor)++);
        *key = (void *)~*slot;
        if (*slot) return slot + 1;
    }
    return NULL;
}

void registry_add(Registry *registry, Registered *record, const void *key) {
    Registered *_Atomic *bucket = &registry->buckets[scatter(key) % REGISTRY_BUCKETS];
    record->inverted_key = ~(uintptr_t)key;
    record->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &record->next, record)) {
    }
    registry->count++;
}

static void *first_with_key(Registered *record, const void *key) {
    while (record && record->inverted_key != ~(uintptr_t)key)
        record = record->next;
    return record;
}

void *registry_find(Registry *registry, const void *key) {
    return first_with_key(registry->buckets[scatter(key) % REGISTRY_BUCKETS], key);
}

void *registry_older(const Registered *record) {
    return first_with_key(record->next, (void *)~record->inverted_key);
}
