#include "util/symbol.h"

#include "util/hash.h"

typedef struct Entry {
    struct Entry *next;
    uint32_t hash, length;
    char text[];
} Entry;

static Entry **buckets;
static uint32_t count, capacity;

static void insert(Entry *entry) {
    Entry **bucket = &buckets[entry->hash & (capacity - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(void) {
    Entry **old = buckets;
    uint32_t old_capacity = capacity;
    capacity = capacity ? capacity * 2 : 4096;
    buckets = NEW_ARRAY(Entry *, capacity);
    for (uint32_t i = 0; i < old_capacity; i++) {
        for (Entry *entry = old[i], *next; entry; entry = next) {
            next = entry->next;
            insert(entry);
        }
    }
    free(old);
}

// Symbols are never freed, and start-up makes thousands, so they are cut from blocks.
static Entry *new_entry(size_t length) {
    enum { BLOCK = 32 << 10, ALIGNMENT = _Alignof(Entry) };
    static char *next;
    static size_t left;
    size_t size = (sizeof(Entry) + length + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    if (size > left) next = must_malloc(left = size > BLOCK ? size : BLOCK);
    Entry *entry = (Entry *)next;
    next += size;
    left -= size;
    return entry;
}

Symbol symbol_of(const char *text, size_t length) {
    if (count == capacity) grow();
    uint32_t hash = hash_bytes(text, length);
    for (Entry *entry = buckets[hash & (capacity - 1)]; entry; entry = entry->next) {
        if (entry->hash == hash && entry->length == length &&
            memcmp(entry->text, text, length) == 0) {
            return entry->text;
        }
    }
    Entry *entry = new_entry(length);
    *entry = (Entry){.hash = hash, .length = length};
    memcpy(entry->text, text, length);
    entry->text[length] = '\0';
    insert(entry);
    count++;
    return entry->text;
}

Symbol symbol(const char *text) {
    return symbol_of(text, strlen(text));
}

static Symbol intern_and_free(char *text) {
    Symbol result = symbol(text);
    free(text);
    return result;
}

Symbol symbol_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return intern_and_free(text);
}

Symbol symbol_replacing(const char *text, char from, char to) {
    char *copy = must_strdup(text);
    for (char *at = copy; (at = strchr(at, from)); at++)
        *at = to;
    return intern_and_free(copy);
}
