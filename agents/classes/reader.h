// Takes numbers and constants from bytes that may be malformed. After the first flaw every number
// is 0, so that the loops of its callers end by themselves.
#ifndef CLASSES_READER_H
#define CLASSES_READER_H

#include "classes/outline.h"
#include "classes/pool.h"

// What a class file has at an offset. Rewriting it needs these.
typedef enum {
    MARK_INDEX,        // two bytes that name a constant
    MARK_NARROW_INDEX, // the one byte of an ldc
    MARK_DETAIL,       // the name of an attribute that only describes, as Signature does
    MARK_METHOD,       // the start of a method, or the end of the last one
    MARK_BOOTSTRAP,    // the same for the entries of BootstrapMethods
} MarkKind;

typedef struct {
    MarkKind kind;
    jint offset;
} Mark;

typedef struct {
    const unsigned char *bytes;
    jint at, end;
    const char *flaw;
    Pool pool;
    jint *entry_offsets; // in the pool, by index; -1 where there is no entry
    Digest *digests;     // by index; 0 until it is first needed
    jint *bootstrap_offsets;
    int bootstrap_count;
    Mark *marks; // NULL, or room for as many as there are bytes
    int mark_count;
} Reader;

// A dynamic constant has others as its arguments, and in a malformed file even itself.
enum { MAX_CONSTANT_DEPTH = 8, ANY_TAG = 0 };

static inline void note_flaw(Reader *reader, const char *flaw) {
    if (!reader->flaw) reader->flaw = flaw;
}

static inline void mark(Reader *reader, MarkKind kind, jint offset) {
    if (reader->marks && !reader->flaw) reader->marks[reader->mark_count++] = (Mark){kind, offset};
}

// NULL if there are not as many.
static inline const unsigned char *take_bytes(Reader *reader, uint32_t count) {
    if (count > (uint32_t)(reader->end - reader->at)) note_flaw(reader, "an item is cut short");
    if (reader->flaw) return NULL;
    reader->at += (jint)count;
    return reader->bytes + reader->at - count;
}

static inline int take_u1(Reader *reader) {
    const unsigned char *bytes = take_bytes(reader, 1);
    return bytes ? *bytes : 0;
}

static inline int take_u2(Reader *reader) {
    const unsigned char *bytes = take_bytes(reader, 2);
    return bytes ? u2_at(bytes) : 0;
}

static inline uint32_t take_u4(Reader *reader) {
    uint32_t high = (uint32_t)take_u2(reader);
    return high << 16 | (uint32_t)take_u2(reader);
}

static inline Digest take_raw(Reader *reader, uint32_t count) {
    const unsigned char *bytes = take_bytes(reader, count);
    return bytes ? digest_bytes(bytes, count) : 0;
}

// Reads the entries of a pool that has this count.
static inline void take_pool(Reader *reader, jint count) {
    reader->pool =
        (Pool){count, reader->end - reader->at, (unsigned char *)reader->bytes + reader->at};
    reader->entry_offsets = zeroed(count, sizeof(jint));
    reader->digests = zeroed(count, sizeof(Digest));
    memset(reader->entry_offsets, -1, ((size_t)count + 1) * sizeof(jint));
    jint at = 0;
    int index = 1;
    for (jint length; index < count && (length = entry_length(&reader->pool, at)); at += length) {
        int tag = reader->pool.bytes[at];
        reader->entry_offsets[index] = at;
        index += tag == TAG_LONG || tag == TAG_DOUBLE ? 2 : 1;
    }
    if (index != count) note_flaw(reader, "the pool does not match its count");
    reader->pool.length = at;
    reader->at += at;
}

static inline void free_reader(Reader *reader) {
    free(reader->entry_offsets);
    free(reader->digests);
    free(reader->bootstrap_offsets);
    free(reader->marks);
}

// The entry from its tag on, or NULL.
static inline const unsigned char *entry_at(Reader *reader, int index, int tag) {
    jint offset = index < reader->pool.count ? reader->entry_offsets[index] : -1;
    if (offset >= 0 && (tag == ANY_TAG || reader->pool.bytes[offset] == tag))
        return reader->pool.bytes + offset;
    note_flaw(reader, "an index names no constant of the right kind");
    return NULL;
}

static inline Chars chars_at(Reader *reader, int index) {
    const unsigned char *entry = entry_at(reader, index, TAG_UTF8);
    return entry ? (Chars){(const char *)entry + 3, u2_at(entry + 1)} : chars_of("");
}

static inline Chars class_name_at(Reader *reader, int index) {
    const unsigned char *entry = entry_at(reader, index, TAG_CLASS);
    return entry ? chars_at(reader, u2_at(entry + 1)) : chars_of("");
}

static inline bool chars_are(Chars chars, const char *string) {
    return strncmp(chars.start, string, (size_t)chars.length) == 0 &&
           strlen(string) == (size_t)chars.length;
}

static inline Digest digest_class(Chars name) {
    return mix(TAG_CLASS, digest_chars(name));
}

// The offsets, from the tag, of the indices by which an entry names others. 0 ends the list.
static inline const int *references_of(int tag) {
    static const int none[] = {0}, one[] = {1, 0}, two[] = {1, 3, 0};
    static const int handle[] = {2, 0}, dynamic[] = {3, 0};
    if (tag == TAG_CLASS || tag == TAG_STRING || tag == TAG_METHOD_TYPE) return one;
    if (tag >= TAG_FIELD && tag <= TAG_NAME_AND_TYPE) return two;
    if (tag == TAG_METHOD_HANDLE) return handle;
    return tag >= TAG_DYNAMIC ? dynamic : none;
}

// Of a constant's value. It leaves out the bootstrap method, which GetConstantPool does not give.
static inline Digest digest_constant(Reader *reader, int index, int depth) {
    if (depth > MAX_CONSTANT_DEPTH) note_flaw(reader, "a constant contains itself");
    const unsigned char *entry = reader->flaw ? NULL : entry_at(reader, index, ANY_TAG);
    if (!entry) return 0;
    if (reader->digests[index]) return reader->digests[index];
    int tag = *entry;
    Digest digest = (Digest)tag;
    if (tag == TAG_UTF8)
        digest = digest_chars(chars_at(reader, index));
    else if (tag <= TAG_DOUBLE)
        digest = mix(digest, digest_bytes(entry + 1, tag < TAG_LONG ? 4 : 8));
    else if (tag == TAG_METHOD_HANDLE)
        digest = mix(digest, entry[1]);
    for (const int *at = references_of(tag); *at; at++)
        digest = mix(digest, digest_constant(reader, u2_at(entry + *at), depth + 1));
    return reader->digests[index] = digest;
}

// Of the bootstrap method and the arguments of a dynamic constant or a call site; 0 for others.
static inline Digest digest_bootstrap(Reader *reader, int index, int depth) {
    const unsigned char *entry = entry_at(reader, index, ANY_TAG);
    if (!entry || *entry < TAG_DYNAMIC || !reader->bootstrap_offsets) return 0;
    int number = u2_at(entry + 1);
    if (number >= reader->bootstrap_count) note_flaw(reader, "a bootstrap method is missing");
    if (depth > MAX_CONSTANT_DEPTH) note_flaw(reader, "a constant contains itself");
    if (reader->flaw) return 0;
    const unsigned char *at = reader->bytes + reader->bootstrap_offsets[number];
    Digest digest = digest_constant(reader, u2_at(at), 0);
    at += 2;
    for (int left = u2_at(at); left > 0; left--) {
        at += 2;
        digest = mix(digest, digest_constant(reader, u2_at(at), 0));
        digest = mix(digest, digest_bootstrap(reader, u2_at(at), depth + 1));
    }
    return digest;
}

static inline int take_index(Reader *reader) {
    mark(reader, MARK_INDEX, reader->at);
    return take_u2(reader);
}

// 0 for the index 0, which some items may have.
static inline Digest take_constant(Reader *reader) {
    int index = take_index(reader);
    return index ? digest_constant(reader, index, 0) : 0;
}

static inline Chars take_chars(Reader *reader) {
    return chars_at(reader, take_index(reader));
}

// Of several items, one for each letter: 'c' is a constant, and '1' and '2' are plain bytes.
static inline Digest take_items(Reader *reader, const char *form) {
    Digest digest = 0;
    for (; *form; form++)
        digest = mix(digest, *form == 'c' ? take_constant(reader) : take_raw(reader, *form - '0'));
    return digest;
}

#endif
