// Finds the sleeps in a JFR file. A file describes its own types, so this reads any VM's.
#ifndef THREADS_FLIGHT_FILE_H
#define THREADS_FLIGHT_FILE_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support/gate.h"

enum { CHUNK_HEADER_SIZE = 68, CHECKPOINT_TYPE = 1, MAX_NESTING = 16, MAX_SLEEPS = 256 };

// Past the end, it gives zeros and sets `failed`.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Cursor;

// A type, or a field of the type before it. A type has no `type`.
typedef struct {
    const char *name;
    int64_t id, type;
    bool is_key, is_array;
} Declared;

// The fields that matter here, of an event or a thread.
typedef struct {
    int64_t event_thread, java_id;
    bool is_virtual;
} Picked;

typedef struct {
    Cursor in;
    char **strings;
    Declared *declared;
    int64_t string_count, declared_count;
    Picked *sleeps; // this chunk's
    int sleep_count, room;
} Chunk;

static uint8_t read_byte(Cursor *in) {
    if (in->at < in->end) return *in->at++;
    in->failed = true;
    return 0;
}

static int64_t read_number(Cursor *in) {
    uint64_t number = 0;
    for (int shift = 0; shift < 56; shift += 7) {
        uint8_t byte = read_byte(in);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return (int64_t)number;
    }
    return (int64_t)(number | (uint64_t)read_byte(in) << 56);
}

// Of things that take at least a byte each.
static int64_t read_count(Cursor *in) {
    int64_t count = read_number(in);
    if (count < 0 || count > in->end - in->at) in->failed = true;
    return in->failed ? 0 : count;
}

static int64_t header_field(const uint8_t *header, int offset) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++)
        number = number << 8 | header[offset + i];
    return (int64_t)number;
}

// Right for ASCII only. The caller frees it.
static char *read_string(Cursor *in) {
    enum { POOLED = 2, CHARS = 4 };
    uint8_t encoding = read_byte(in);
    if (encoding == POOLED) read_number(in);
    int64_t length = encoding > POOLED ? read_count(in) : 0;
    char *string = calloc(length + 1, 1);
    if (!string) abort();
    for (int64_t i = 0; i < length; i++)
        string[i] = (char)(encoding == CHARS ? read_number(in) : read_byte(in));
    return string;
}

static const char *read_indexed_string(Chunk *chunk) {
    int64_t index = read_number(&chunk->in);
    if (index < 0 || index >= chunk->string_count) chunk->in.failed = true;
    return chunk->in.failed ? "" : chunk->strings[index];
}

static void read_element(Chunk *chunk, int depth) {
    const char *element = read_indexed_string(chunk);
    Declared declared = {.name = ""};
    for (int64_t left = read_count(&chunk->in); left > 0; left--) {
        const char *key = read_indexed_string(chunk), *value = read_indexed_string(chunk);
        if (strcmp(key, "name") == 0) declared.name = value;
        if (strcmp(key, "id") == 0) declared.id = strtoll(value, NULL, 10);
        if (strcmp(key, "class") == 0) declared.type = strtoll(value, NULL, 10);
        declared.is_key |= strcmp(key, "constantPool") == 0;
        declared.is_array |= strcmp(key, "dimension") == 0 && strcmp(value, "0") != 0;
    }
    if (strcmp(element, "class") == 0 || strcmp(element, "field") == 0)
        chunk->declared[chunk->declared_count++] = declared;
    if (depth == MAX_NESTING) chunk->in.failed = true;
    for (int64_t left = read_count(&chunk->in); left > 0 && !chunk->in.failed; left--)
        read_element(chunk, depth + 1);
}

static void read_metadata(Chunk *chunk) {
    for (int i = 0; i < 5; i++) // the size, type, time, duration and id
        read_number(&chunk->in);
    chunk->string_count = read_count(&chunk->in);
    chunk->strings = calloc(chunk->string_count + 1, sizeof(char *));
    // An element takes at least three bytes, and an empty entry ends the last type's fields.
    chunk->declared = calloc((chunk->in.end - chunk->in.at) / 3 + 2, sizeof(Declared));
    if (!chunk->strings || !chunk->declared) abort();
    for (int64_t i = 0; i < chunk->string_count; i++)
        chunk->strings[i] = read_string(&chunk->in);
    read_element(chunk, 0);
}

static const Declared *find_type(const Chunk *chunk, int64_t id) {
    for (const Declared *it = chunk->declared; it < chunk->declared + chunk->declared_count; it++) {
        if (!it->type && it->id == id) return it;
    }
    return NULL;
}

static bool is_named(const Declared *declared, const char *name) {
    return declared && strcmp(declared->name, name) == 0;
}

// Gives the value if it is a number.
static int64_t read_value(Chunk *chunk, const Declared *type, Picked *picked, int depth) {
    Cursor *in = &chunk->in;
    if (!type || depth == MAX_NESTING) return in->failed = true;
    if (is_named(type, "boolean") || is_named(type, "byte")) return read_byte(in);
    if (is_named(type, "java.lang.String")) {
        free(read_string(in));
    } else if (is_named(type, "float") || is_named(type, "double")) {
        for (int left = is_named(type, "float") ? 4 : 8; left > 0; left--)
            read_byte(in);
    } else if (!type[1].type && !strchr(type->name, '.')) {
        return read_number(in);
    }
    for (const Declared *field = type + 1; field->type; field++) {
        int64_t value = 0;
        for (int64_t left = field->is_array ? read_count(in) : 1; left > 0 && !in->failed; left--) {
            value = field->is_key
                        ? read_number(in)
                        : read_value(chunk, find_type(chunk, field->type), &(Picked){0}, depth + 1);
        }
        if (is_named(field, "eventThread")) picked->event_thread = value;
        if (is_named(field, "javaThreadId")) picked->java_id = value;
        if (is_named(field, "virtual")) picked->is_virtual = value;
    }
    return 0;
}

static void read_event(Chunk *chunk, int64_t type_id) {
    const Declared *type = find_type(chunk, type_id);
    if (!is_named(type, "jdk.ThreadSleep") || chunk->sleep_count == chunk->room) return;
    Picked *sleep = &chunk->sleeps[chunk->sleep_count++];
    *sleep = (Picked){0};
    read_value(chunk, type, sleep, 0);
}

// Gives each sleep the description of its thread.
static void read_checkpoint(Chunk *chunk, int64_t type_id) {
    Cursor *in = &chunk->in;
    if (type_id != CHECKPOINT_TYPE) return;
    for (int i = 0; i < 3; i++) // the time, duration and link
        read_number(in);
    read_byte(in);
    for (int64_t pools = read_count(in); pools > 0 && !in->failed; pools--) {
        const Declared *type = find_type(chunk, read_number(in));
        for (int64_t left = read_count(in); left > 0 && !in->failed; left--) {
            Picked constant = {.event_thread = read_number(in)};
            read_value(chunk, type, &constant, 0);
            for (int i = 0; i < chunk->sleep_count && is_named(type, "java.lang.Thread"); i++) {
                if (chunk->sleeps[i].event_thread == constant.event_thread)
                    chunk->sleeps[i] = constant;
            }
        }
    }
}

static void read_records(Chunk *chunk, const uint8_t *at, const uint8_t *end,
                         void (*read)(Chunk *chunk, int64_t type_id)) {
    while (at < end && !chunk->in.failed) {
        chunk->in = (Cursor){at, end, false};
        int64_t size = read_number(&chunk->in);
        if (size <= 0 || size > end - at) chunk->in.failed = true;
        if (chunk->in.failed) return;
        chunk->in.end = at += size;
        read(chunk, read_number(&chunk->in));
    }
}

// Fills `sleeps`, which has room for MAX_SLEEPS, and gives their count: -1 for a malformed file.
// Each chunk is read alone.
static int read_sleeps(const uint8_t *at, const uint8_t *end, Picked *sleeps) {
    int count = 0;
    while (at < end) {
        if (end - at < CHUNK_HEADER_SIZE || memcmp(at, "FLR", sizeof "FLR") != 0) return -1;
        int64_t size = header_field(at, 8), metadata = header_field(at, 24);
        if (size > end - at || metadata < CHUNK_HEADER_SIZE || metadata >= size) return -1;
        Chunk chunk = {.in = {at + metadata, at + size, false},
                       .sleeps = sleeps + count,
                       .room = MAX_SLEEPS - count};
        read_metadata(&chunk);
        read_records(&chunk, at + CHUNK_HEADER_SIZE, at + size, read_event);
        read_records(&chunk, at + CHUNK_HEADER_SIZE, at + size, read_checkpoint);
        for (int64_t i = 0; i < chunk.string_count; i++)
            free(chunk.strings[i]);
        free(chunk.strings);
        free(chunk.declared);
        if (chunk.in.failed) return -1;
        count += chunk.sleep_count;
        at += size;
    }
    return count;
}

#endif
