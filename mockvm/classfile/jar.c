#include "classfile/jar.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "util/hash.h"
#include "util/report.h"

// Sizes of the ZIP format's records and offsets in them: the end of the directory, an entry of the
// directory, and the local header before an entry's data.
enum { END_SIZE = 22, END_COUNT = 10, END_DIRECTORY_SIZE = 12, END_DIRECTORY_OFFSET = 16 };
enum {
    ENTRY_SIZE = 46,
    ENTRY_METHOD = 10,
    ENTRY_PACKED_LENGTH = 20,
    ENTRY_LENGTH = 24,
    ENTRY_NAME_LENGTH = 28,
    ENTRY_EXTRA_LENGTH = 30,
    ENTRY_COMMENT_LENGTH = 32,
    ENTRY_HEADER_OFFSET = 42,
};
enum { HEADER_SIZE = 30, HEADER_NAME_LENGTH = 26, HEADER_EXTRA_LENGTH = 28 };
enum { METHOD_STORED = 0, MAX_INFLATED_LENGTH = 1 << 28 };

struct Jar {
    const uint8_t *bytes;
    size_t length;
    size_t origin; // what offsets count from: a script may precede the archive
    uint32_t capacity;
    const uint8_t **entries; // a hash table of the directory's entries
};

static uint32_t little_u2(const uint8_t *at) {
    return at[0] | at[1] << 8;
}

static uint32_t little_u4(const uint8_t *at) {
    return little_u2(at) | little_u2(at + 2) << 16;
}

static const uint8_t **place_of(const Jar *jar, const void *name, size_t length) {
    for (uint32_t at = hash_bytes(name, length);; at++) {
        const uint8_t **place = &jar->entries[at % jar->capacity], *entry = *place;
        if (!entry) return place;
        if (little_u2(entry + ENTRY_NAME_LENGTH) == length &&
            memcmp(entry + ENTRY_SIZE, name, length) == 0) {
            return place;
        }
    }
}

// A comment may follow the end record.
static const uint8_t *find_end_record(const Jar *jar) {
    for (size_t comment = 0; comment <= UINT16_MAX && comment + END_SIZE <= jar->length;
         comment++) {
        const uint8_t *end = jar->bytes + jar->length - END_SIZE - comment;
        if (memcmp(end, "PK\5\6", 4) == 0) return end;
    }
    return NULL;
}

static bool index_directory(Jar *jar) {
    const uint8_t *end = find_end_record(jar);
    if (!end) return false;
    uint64_t size = little_u4(end + END_DIRECTORY_SIZE),
             offset = little_u4(end + END_DIRECTORY_OFFSET);
    if (size + offset > (size_t)(end - jar->bytes)) return false;
    jar->origin = end - jar->bytes - size - offset;
    uint32_t count = little_u2(end + END_COUNT);
    jar->capacity = 2 * count + 1;
    jar->entries = NEW_ARRAY(const uint8_t *, jar->capacity);
    for (const uint8_t *entry = end - size; count > 0; count--) {
        if (end - entry < ENTRY_SIZE || memcmp(entry, "PK\1\2", 4) != 0) return false;
        uint32_t name_length = little_u2(entry + ENTRY_NAME_LENGTH);
        uint32_t length = ENTRY_SIZE + name_length + little_u2(entry + ENTRY_EXTRA_LENGTH) +
                          little_u2(entry + ENTRY_COMMENT_LENGTH);
        if ((size_t)(end - entry) < length) return false;
        *place_of(jar, entry + ENTRY_SIZE, name_length) = entry;
        entry += length;
    }
    return true;
}

Jar *jar_open(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return NULL;
    struct stat status;
    bool is_regular = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    void *bytes =
        is_regular ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED) return NULL;
    Jar *jar = NEW(Jar);
    *jar = (Jar){.bytes = bytes, .length = status.st_size};
    if (index_directory(jar)) return jar;
    jar_close(jar);
    return NULL;
}

void jar_close(Jar *jar) {
    if (!jar) return;
    munmap((void *)jar->bytes, jar->length);
    free(jar->entries);
    free(jar);
}

bool jar_has_package(const Jar *jar, const char *package) {
    size_t length = strlen(package);
    for (uint32_t i = 0; i < jar->capacity; i++) {
        const uint8_t *entry = jar->entries[i];
        size_t name_length = entry ? little_u2(entry + ENTRY_NAME_LENGTH) : 0;
        if (name_length <= length + strlen("/.class")) continue;
        const uint8_t *name = entry + ENTRY_SIZE;
        if (memcmp(name, package, length) == 0 && name[length] == '/' &&
            !memchr(name + length + 1, '/', name_length - length - 1) &&
            memcmp(name + name_length - strlen(".class"), ".class", strlen(".class")) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_inflated(Bytes *content, const uint8_t *packed, uint32_t packed_length,
                         uint32_t length) {
    z_stream stream = {.next_in = packed, .avail_in = packed_length, .avail_out = length};
    if (length > MAX_INFLATED_LENGTH || inflateInit2(&stream, -MAX_WBITS) != Z_OK) return false;
    uint8_t *inflated = stream.next_out = must_malloc(length);
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    if (whole) bytes_add(content, inflated, length);
    free(inflated);
    return whole;
}

static bool add_entry(const Jar *jar, const uint8_t *entry, Bytes *content) {
    uint64_t start = (uint64_t)jar->origin + little_u4(entry + ENTRY_HEADER_OFFSET);
    if (start + HEADER_SIZE > jar->length) return false;
    const uint8_t *header = jar->bytes + start;
    start += HEADER_SIZE + little_u2(header + HEADER_NAME_LENGTH) +
             little_u2(header + HEADER_EXTRA_LENGTH);
    uint32_t packed_length = little_u4(entry + ENTRY_PACKED_LENGTH);
    if (memcmp(header, "PK\3\4", 4) != 0 || start + packed_length > jar->length) return false;
    switch (little_u2(entry + ENTRY_METHOD)) {
    case METHOD_STORED: bytes_add(content, jar->bytes + start, packed_length); return true;
    case Z_DEFLATED:
        return add_inflated(content, jar->bytes + start, packed_length,
                            little_u4(entry + ENTRY_LENGTH));
    default: return false;
    }
}

bool jar_read(const Jar *jar, const char *name, Bytes *content) {
    const uint8_t *entry = *place_of(jar, name, strlen(name));
    if (!entry) return false;
    if (add_entry(jar, entry, content)) return true;
    report("cannot unpack %s: its entry in a JAR file is damaged, not deflated, or over %d MiB",
           name, MAX_INFLATED_LENGTH >> 20);
    return false;
}
