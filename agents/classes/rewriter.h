// The native half of classfiles.Rewriter, which says what each kind of rewriting does.
#ifndef CLASSES_REWRITER_H
#define CLASSES_REWRITER_H

#include "classes/read_class.h"

// In the order of the Java enum.
typedef enum { REORDERED, ENLARGED, FILLED, DISGUISED, STRIPPED } Rewriting;

enum { POOL_COUNT_OFFSET = 8, NARROW_LIMIT = 0x100, POOL_LIMIT = 0xffff, PADDING = 300 };

// An entry for the new pool. As an attribute's name it means nothing to a VM.
static const char SPARE_TEXT[] = "\1\0\5Spare";

typedef struct {
    Reader reader;
    Rewriting kind;
    unsigned char *old_file; // a copy, which is patched in place
    unsigned char *new_file;
    jint length; // of the new file so far
    int count;   // of the new pool so far
    int *new_indices;
    int spare_index;
} Rewriter;

static inline void put_u2(unsigned char *at, int value) {
    at[0] = (unsigned char)(value >> 8);
    at[1] = (unsigned char)value;
}

static inline void append(Rewriter *rewriter, const void *bytes, jint length) {
    memcpy(rewriter->new_file + rewriter->length, bytes, (size_t)length);
    rewriter->length += length;
}

// Adds distinct ints that nothing uses, until the pool has that count.
static inline void pad_to(Rewriter *rewriter, int count) {
    for (; rewriter->count < count; rewriter->count++) {
        unsigned char entry[5] = {TAG_INTEGER, 0x5e, 0xed};
        put_u2(entry + 3, rewriter->count);
        append(rewriter, entry, sizeof entry);
    }
}

// Adds an entry to the new pool, unless it is there. Its own indices are still the old ones.
static inline void move_entry(Rewriter *rewriter, int index) {
    const Pool *pool = &rewriter->reader.pool;
    jint offset = rewriter->reader.entry_offsets[index];
    if (offset < 0 || rewriter->new_indices[index]) return;
    int tag = pool->bytes[offset];
    rewriter->new_indices[index] = rewriter->count;
    rewriter->count += tag == TAG_LONG || tag == TAG_DOUBLE ? 2 : 1;
    append(rewriter, pool->bytes + offset, entry_length(pool, offset));
}

// The constants of ldc come first, since it reaches only so far. All others follow backwards.
static inline void lay_out_backwards(Rewriter *rewriter) {
    const Reader *reader = &rewriter->reader;
    bool is_narrow[NARROW_LIMIT] = {0};
    int narrow_count = 0;
    for (int i = 0; i < reader->mark_count; i++) {
        if (reader->marks[i].kind != MARK_NARROW_INDEX) continue;
        int index = reader->bytes[reader->marks[i].offset];
        narrow_count += !is_narrow[index];
        is_narrow[index] = true;
    }
    if (rewriter->kind != REORDERED) pad_to(rewriter, NARROW_LIMIT - narrow_count);
    for (int index = NARROW_LIMIT - 1; index > 0; index--)
        if (is_narrow[index]) move_entry(rewriter, index);
    if (rewriter->kind == FILLED)
        pad_to(rewriter, POOL_LIMIT - (reader->pool.count - 1 - narrow_count));
    for (int index = reader->pool.count - 1; index > 0; index--)
        move_entry(rewriter, index);
}

static inline void lay_out_as_before(Rewriter *rewriter) {
    for (int index = 1; index < rewriter->reader.pool.count; index++)
        move_entry(rewriter, index);
    rewriter->spare_index = rewriter->count++;
    append(rewriter, SPARE_TEXT, sizeof SPARE_TEXT - 1);
    if (rewriter->kind == DISGUISED) pad_to(rewriter, rewriter->count + PADDING);
}

static inline void renumber(const Rewriter *rewriter, unsigned char *at) {
    put_u2(at, rewriter->new_indices[u2_at(at)]);
}

static inline void patch_pool(const Rewriter *rewriter, jint start) {
    Pool pool = {rewriter->count, rewriter->length, rewriter->new_file};
    for (jint at = start; at < pool.length; at += entry_length(&pool, at)) {
        unsigned char *entry = pool.bytes + at;
        for (const int *offset = references_of(*entry); *offset; offset++)
            renumber(rewriter, entry + *offset);
        if (*entry >= TAG_DYNAMIC && rewriter->kind <= FILLED)
            put_u2(entry + 1, rewriter->reader.bootstrap_count - 1 - u2_at(entry + 1));
        if (rewriter->kind != DISGUISED) continue;
        if (*entry == TAG_STRING) put_u2(entry + 1, rewriter->spare_index);
        if (*entry == TAG_INTEGER || *entry == TAG_FLOAT) entry[2] ^= 0x15;
    }
}

static inline void patch_body(const Rewriter *rewriter) {
    for (int i = 0; i < rewriter->reader.mark_count; i++) {
        Mark next = rewriter->reader.marks[i];
        unsigned char *at = rewriter->old_file + next.offset;
        if (next.kind == MARK_INDEX) renumber(rewriter, at);
        if (next.kind == MARK_NARROW_INDEX) *at = (unsigned char)rewriter->new_indices[*at];
        if (next.kind == MARK_DETAIL && rewriter->kind == STRIPPED)
            put_u2(at, rewriter->spare_index);
    }
}

// Reverses the items between the marks of a kind. The new file ends with a copy of the old body.
static inline void reverse_items(const Rewriter *rewriter, MarkKind kind) {
    const Reader *reader = &rewriter->reader;
    unsigned char *to = NULL;
    jint previous = -1;
    for (int i = 0; i < reader->mark_count && !to; i++) {
        if (reader->marks[i].kind == kind)
            to = rewriter->new_file + rewriter->length - reader->end + reader->marks[i].offset;
    }
    for (int i = reader->mark_count - 1; to && i >= 0; i--) {
        if (reader->marks[i].kind != kind) continue;
        jint start = reader->marks[i].offset;
        if (previous >= 0) {
            memcpy(to, rewriter->old_file + start, (size_t)(previous - start));
            to += previous - start;
        }
        previous = start;
    }
}

static inline void write_new_file(Rewriter *rewriter) {
    const Reader *reader = &rewriter->reader;
    jint pool_start = POOL_COUNT_OFFSET + 2, body = pool_start + reader->pool.length;
    bool is_reversed = rewriter->kind <= FILLED;
    append(rewriter, rewriter->old_file, pool_start);
    (is_reversed ? lay_out_backwards : lay_out_as_before)(rewriter);
    put_u2(rewriter->new_file + POOL_COUNT_OFFSET, rewriter->count);
    patch_pool(rewriter, pool_start);
    patch_body(rewriter);
    append(rewriter, rewriter->old_file + body, reader->end - body);
    if (is_reversed) reverse_items(rewriter, MARK_METHOD);
    if (is_reversed) reverse_items(rewriter, MARK_BOOTSTRAP);
}

// NULL for a malformed file.
NATIVE(jbyteArray, classfiles_Rewriter_rewrite, jint kind, jbyteArray file) {
    Rewriter rewriter = {.kind = (Rewriting)kind, .count = 1};
    Reader *reader = &rewriter.reader;
    reader->bytes = rewriter.old_file = copy_bytes(jni, file, &reader->end);
    reader->marks = zeroed(reader->end, sizeof(Mark));
    Outline outline = take_class(reader);
    jbyteArray result = NULL;
    if (!outline.flaw) {
        jint padding = kind == FILLED ? POOL_LIMIT : PADDING;
        rewriter.new_file = zeroed(reader->end + 5 * padding + (jint)sizeof SPARE_TEXT, 1);
        rewriter.new_indices = zeroed(POOL_LIMIT, sizeof(int));
        write_new_file(&rewriter);
        result = new_byte_array(jni, rewriter.new_file, rewriter.length);
        free(rewriter.new_file);
        free(rewriter.new_indices);
    }
    free_outline(&outline);
    free_reader(reader);
    free(rewriter.old_file);
    return result;
}

#endif
