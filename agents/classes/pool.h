// Reads the result of GetConstantPool, and trusts none of it.
#ifndef CLASSES_POOL_H
#define CLASSES_POOL_H

#include "classes/describe.h"

enum {
    TAG_UTF8 = 1,
    TAG_INTEGER = 3,
    TAG_FLOAT,
    TAG_LONG,
    TAG_DOUBLE,
    TAG_CLASS,
    TAG_STRING,
    TAG_FIELD,
    TAG_METHOD,
    TAG_INTERFACE_METHOD,
    TAG_NAME_AND_TYPE,
    TAG_METHOD_HANDLE = 15,
    TAG_METHOD_TYPE,
    TAG_DYNAMIC,
    TAG_INVOKE_DYNAMIC,
    TAG_LIMIT,
};

typedef struct {
    jint count, length;
    unsigned char *bytes;
} Pool;

static inline int u2_at(const unsigned char *at) {
    return at[0] << 8 | at[1];
}

// With the tag. 0 for an unknown tag, and for an entry that runs past the end.
static inline jint entry_length(const Pool *pool, jint at) {
    static const jint lengths[TAG_LIMIT] = {[TAG_UTF8] = 3,          [TAG_INTEGER] = 5,
                                            [TAG_FLOAT] = 5,         [TAG_LONG] = 9,
                                            [TAG_DOUBLE] = 9,        [TAG_CLASS] = 3,
                                            [TAG_STRING] = 3,        [TAG_FIELD] = 5,
                                            [TAG_METHOD] = 5,        [TAG_INTERFACE_METHOD] = 5,
                                            [TAG_NAME_AND_TYPE] = 5, [TAG_METHOD_HANDLE] = 4,
                                            [TAG_METHOD_TYPE] = 3,   [TAG_DYNAMIC] = 5,
                                            [TAG_INVOKE_DYNAMIC] = 5};
    if (at + 3 > pool->length || pool->bytes[at] >= TAG_LIMIT) return 0;
    int tag = pool->bytes[at];
    jint length = lengths[tag] + (tag == TAG_UTF8 ? u2_at(pool->bytes + at + 1) : 0);
    return at + length <= pool->length ? length : 0;
}

// Where the entry starts, or would start after the last one. -1 if there is no such place.
static inline jint entry_offset(const Pool *pool, int index) {
    jint at = 0;
    int next = 1;
    while (next < index) {
        jint length = entry_length(pool, at);
        if (length == 0) return -1;
        next += pool->bytes[at] == TAG_LONG || pool->bytes[at] == TAG_DOUBLE ? 2 : 1;
        at += length;
    }
    return next == index ? at : -1;
}

static inline Text hex_text(const unsigned char *bytes, jint length) {
    Text hex = {""};
    for (jint i = 0; i < length; i++)
        text_add(&hex, "", "%02x", bytes[i]);
    return hex;
}

// "field own:I of class lab/Code". Well-formed entries nest at most two deep.
static inline Text entry_text(const Pool *pool, int index, int depth) {
    static const char *const kinds[TAG_LIMIT] = {[TAG_INTEGER] = "int",
                                                 [TAG_FLOAT] = "float",
                                                 [TAG_LONG] = "long",
                                                 [TAG_DOUBLE] = "double",
                                                 [TAG_CLASS] = "class",
                                                 [TAG_STRING] = "string",
                                                 [TAG_FIELD] = "field",
                                                 [TAG_METHOD] = "method",
                                                 [TAG_INTERFACE_METHOD] = "interface method"};
    jint at = index < pool->count && depth <= 2 ? entry_offset(pool, index) : -1;
    jint length = at < 0 ? 0 : entry_length(pool, at);
    if (length == 0) return text("no entry");
    int tag = pool->bytes[at];
    const unsigned char *body = pool->bytes + at + 1;
    if (tag == TAG_UTF8) return text("%.*s", u2_at(body), (const char *)body + 2);
    if (tag <= TAG_DOUBLE) return text("%s %s", kinds[tag], hex_text(body, length - 1).s);
    if (tag == TAG_INVOKE_DYNAMIC)
        return text("call site %s", entry_text(pool, u2_at(body + 2), depth + 1).s);
    if (tag > TAG_NAME_AND_TYPE) return text("tag %d", tag);
    Text first = entry_text(pool, u2_at(body), depth + 1);
    if (tag <= TAG_STRING) return text("%s %s", kinds[tag], first.s);
    Text second = entry_text(pool, u2_at(body + 2), depth + 1);
    if (tag == TAG_NAME_AND_TYPE) return text("%s:%s", first.s, second.s);
    return text("%s %s of %s", kinds[tag], second.s, first.s);
}

#endif
